package dev.pakfs.cli.options;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command that takes one build. */
public abstract class BuildCommand extends OpeningCommand {
    @Parameters(arity = "1..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    public List<String> sources = new ArrayList<>();
}
