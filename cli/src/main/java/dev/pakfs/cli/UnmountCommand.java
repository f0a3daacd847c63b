package dev.pakfs.cli;

import picocli.CommandLine.Command;
import dev.pakfs.mount.Mounts;
import picocli.CommandLine.Option;
import dev.pakfs.vfs.PakfsException;
import picocli.CommandLine.Parameters;
import java.nio.file.Path;

@Command(
        name = "unmount",
        header = "Unmount a build.",
        description = "Returns once the logs are complete. Also clears a mount whose process was killed.",
        footer = "  pakfs unmount mnt")
final class UnmountCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The mount point.")
    Path directory = Path.of("");

    @Option(names = "--force", order = 1, description = "Unmount even if files are open; reading them then fails.")
    boolean force;

    @Override
    int run(Terminal terminal) throws PakfsException {
        Mounts.unmount(directory, force);
        return ExitCode.DONE;
    }
}
