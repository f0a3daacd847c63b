package dev.pakfs.cli;

import picocli.CommandLine.Option;

/** A command whose result a script may want as JSON. */
abstract class Report extends Subcommand {
    @Option(names = "--json", order = 90, description = "Print the result as JSON.")
    boolean json;
}
