package dev.pakfs.cli;

import dev.pakfs.vfs.PakfsException;
import picocli.CommandLine.Option;

/** What every command has. */
abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.",
            order = 100)
    boolean help;

    /** Gives the exit code. */
    abstract int run(Terminal terminal) throws PakfsException;
}
