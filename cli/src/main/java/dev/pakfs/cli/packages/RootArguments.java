package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that name the packages from which the game starts to load. */
final class RootArguments {
    @Option(
            names = "--root",
            paramLabel = "PACKAGE",
            description = "A package that the game loads by itself, such as a map. Repeatable.")
    List<String> roots = new ArrayList<>();

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "A recorded run: a fileopen log, ours or the engine's, or a trace. Repeatable.")
    List<Path> logs = new ArrayList<>();

    void checkGiven(String command) throws PakfsException {
        if (roots.isEmpty() && logs.isEmpty()) {
            throw PakfsException.usage(command, "it needs a place to start from", "Pass --root PACKAGE or --log FILE");
        }
    }

    /** The roots, and then what the logs opened, in order. */
    List<PackageNode> packages(PackageGraph graph, Terminal terminal) throws PakfsException {
        List<PackageNode> packages = new ArrayList<>();
        for (String root : roots) {
            packages.add(Lookup.presentPackage(graph, root));
        }
        for (Path log : logs) {
            packages.addAll(OpenOrder.read(log, graph, terminal::warn).packages());
        }
        return packages;
    }
}
