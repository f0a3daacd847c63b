package dev.pakfs.cli.mounting;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.JsonCommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.mount.doctor.Doctor;
import dev.pakfs.mount.doctor.Finding;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        header = "Check FUSE, permissions and codecs, and say how to fix them.",
        description =
                "Tries each codec and a mount. Exits with 1 if a check fails; a note is about something optional.",
        footer = {"  pakfs doctor", "  pakfs doctor --json"})
final class DoctorCommand extends JsonCommand {
    @Override
    public int run(Terminal terminal) {
        List<Finding> findings = new Doctor(OwnCommandLine.get()).examine();
        if (json) {
            terminal.jsonArray(findings.stream());
        } else {
            for (Finding finding : findings) {
                terminal.line(String.format("%-5s %-11s %s", finding.status(), finding.check(), finding.detail()));
                if (finding.fix() != null) {
                    terminal.line(" ".repeat(18) + finding.fix());
                }
            }
        }
        return findings.stream().anyMatch(Finding::failed) ? ExitCode.NO : ExitCode.DONE;
    }
}
