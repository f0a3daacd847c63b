package dev.pakfs.cli.options;

import dev.pakfs.cli.print.Terminal;
import dev.pakfs.vfs.io.PakfsException;
import picocli.CommandLine.Option;

/** What every command has. */
public abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.",
            order = 100)
    boolean help;

    /** Gives the exit code. */
    public abstract int run(Terminal terminal) throws PakfsException;
}
