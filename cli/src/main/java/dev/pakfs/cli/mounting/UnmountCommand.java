package dev.pakfs.cli.mounting;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.vfs.io.PakfsException;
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
    String directory = "";

    @Option(names = "--force", description = "Unmount even if files are open, or its process is stopped.")
    boolean force;

    @Override
    public int run(Terminal terminal) throws PakfsException {
        new Mounts().unmount(directory, force, terminal::warn);
        return ExitCode.DONE;
    }
}
