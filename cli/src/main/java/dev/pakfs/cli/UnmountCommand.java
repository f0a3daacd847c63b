package dev.pakfs.cli;

import dev.pakfs.mount.Mounts;
import dev.pakfs.vfs.PakfsException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
