package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command about one package of a build. */
abstract class PackageCommand extends OpeningCommand {
    @Parameters(
            index = "0",
            paramLabel = "PACKAGE",
            description = "A package's name or id, or the path of one of its files.")
    String subject = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    List<String> sources = new ArrayList<>();

    @Override
    public final int run(Terminal terminal) throws PakfsException {
        checkUsage();
        try (Build build = opening.openFor(subject, sources, terminal)) {
            return report(build.packages(), terminal);
        }
    }

    void checkUsage() throws PakfsException {}

    /** Gives the exit code. */
    abstract int report(PackageGraph graph, Terminal terminal) throws PakfsException;
}
