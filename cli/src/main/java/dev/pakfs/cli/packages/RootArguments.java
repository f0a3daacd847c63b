package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.reference.SoftReferences;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.game.query.Roots;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The options that name the packages from which the game starts to load. */
final class RootArguments {
    private static final int ROOTS_SHOWN = 3;

    @Option(
            names = "--root",
            paramLabel = "PACKAGE",
            description =
                    "A package that the game loads by itself, such as a map; or a folder or glob of them. Repeatable.")
    List<String> roots = new ArrayList<>();

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "A recorded run: a fileopen log, ours or the engine's, or a trace. Repeatable.")
    List<Path> logs = new ArrayList<>();

    /** The roots, and then what the logs opened, in order. With neither, the cooker's roots, which a note names. */
    Roots find(String command, SoftReferences soft, Terminal terminal) throws PakfsException {
        var found = new Roots(soft.graph());
        for (String root : roots) {
            found.addGiven(root);
        }
        for (Path log : logs) {
            found.add(OpenOrder.read(log, soft.graph(), terminal::warn).packages(), Roots.Reason.LOGGED);
        }
        if (roots.isEmpty() && logs.isEmpty()) {
            found.addCookerDefaults(soft.registry(), terminal::warn);
            if (found.packages().isEmpty()) {
                throw PakfsException.usage(
                        command,
                        "it needs a place to start from, and the sources have no config or asset registry that names a package of theirs",
                        "Pass --root PACKAGE or --log FILE, or add the pak that has the game's Config");
            }
        }
        return found;
    }

    boolean areDefaults() {
        return roots.isEmpty() && logs.isEmpty();
    }

    /** A sentence that says how many roots there are for each reason, and names the first. */
    static String describe(Roots found, PackageGraph graph) {
        Map<Roots.Reason, List<PackageNode>> byReason = new EnumMap<>(Roots.Reason.class);
        found.reasons()
                .forEach((node, reason) -> byReason.computeIfAbsent(reason, key -> new ArrayList<>())
                        .add(node));
        List<String> parts = new ArrayList<>();
        byReason.forEach((reason, nodes) -> parts.add(nodes.size() + " " + reason.phrase() + " ("
                + nodes.stream().limit(ROOTS_SHOWN).map(graph::name).collect(Collectors.joining(", "))
                + (nodes.size() > ROOTS_SHOWN ? ", ...)" : ")")));
        return "the roots are " + (parts.isEmpty() ? "none" : String.join("; ", parts)) + ".";
    }
}
