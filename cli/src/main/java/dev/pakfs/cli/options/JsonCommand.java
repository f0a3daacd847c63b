package dev.pakfs.cli.options;

import picocli.CommandLine.Option;

/** A command whose result a script may want as JSON. */
public abstract class JsonCommand extends Subcommand {
    @Option(names = "--json", order = 90, description = "Print the result as JSON.")
    public boolean json;
}
