package dev.pakfs.cli.options;

import dev.pakfs.cli.print.Terminal;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import picocli.CommandLine.Option;

/** What every command has. */
public abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.",
            order = 100)
    boolean help;

    private List<String> typed = List.of();

    /** Runs the command into which these arguments have been read. */
    public final int run(List<String> arguments, Terminal terminal) throws PakfsException {
        typed = arguments;
        return run(terminal);
    }

    /** The arguments after the command's name, as they were typed. */
    protected final List<String> typed() {
        return typed;
    }

    /** Gives the exit code. */
    public abstract int run(Terminal terminal) throws PakfsException;
}
