package dev.pakfs.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A report on a whole build. */
abstract class BuildReport extends Report {
    @Parameters(arity = "1..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    List<String> sources = new ArrayList<>();

    @Mixin
    BuildArguments opening = new BuildArguments();
}
