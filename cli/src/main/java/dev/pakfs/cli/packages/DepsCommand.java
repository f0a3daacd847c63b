package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.DependencyTree;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "deps",
        header = "List the packages that a package imports, one a line.",
        description = "A note on standard error gives the total size that it pulls in.",
        footer = {
            "  pakfs deps /Game/Maps/Town Paks --all",
            "  pakfs deps /Game/Textures/Rock Paks --reverse --tree",
            "  pakfs deps /Game/Maps/Town Paks --dot | dot -Tsvg > town.svg"
        })
final class DepsCommand extends PackageCommand {
    // Beyond this a line gives its depth as a number, or a long chain would print its length squared.
    private static final int MAX_INDENT = 40;

    @Option(names = "--all", description = "Their imports too, and so on.")
    boolean all;

    @Option(names = "--reverse", description = "The packages that import it instead.")
    boolean reverse;

    @Option(names = "--tree", description = "All of them, as an indented tree.")
    boolean tree;

    @Option(names = "--dot", description = "All of them, as a graph for Graphviz.")
    boolean dot;

    private record DepsJson(List<PackageJson> packages, int totalPackages, long totalSize) {}

    @Override
    void checkUsage() throws PakfsException {
        if (Stream.of(tree, dot, json).filter(given -> given).count() > 1) {
            throw PakfsException.usage("deps", "--tree, --dot and --json exclude each other", "Choose one");
        }
    }

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        // A missing package is accepted with --reverse, since others may still import it.
        DependencyTree found = DependencyTree.of(graph, Lookup.knownPackage(graph, subject), reverse);
        if (!reverse || found.all().isEmpty()) {
            Lookup.presentPackage(graph, subject);
        }
        List<PackageNode> listed = (all ? found.all() : found.direct())
                .stream().sorted(Comparator.comparing(graph::name)).toList();
        if (json) {
            terminal.json(
                    PackageJson.of(graph, found.subject()),
                    new DepsJson(PackageJson.of(graph, listed), found.all().size() + 1, found.totalSize()));
            return ExitCode.DONE;
        } else if (tree) {
            found.tree().forEach(branch -> terminal.line(line(graph, branch)));
        } else if (dot) {
            printDot(graph, found, terminal);
        } else {
            listed.forEach(node -> terminal.line(graph.name(node)));
        }
        long missing =
                found.all().stream().filter(node -> !graph.isPresent(node)).count();
        terminal.note((reverse ? "it is pulled in by " : "it pulls in ")
                + Sizes.count(found.all().size(), "package")
                + (missing == 0 ? "" : " (" + missing + " missing)") + ": " + Sizes.format(found.totalSize())
                + " in total, with itself.");
        return ExitCode.DONE;
    }

    private static String line(PackageGraph graph, DependencyTree.Branch branch) {
        return "  ".repeat(Math.min(branch.depth(), MAX_INDENT))
                + (branch.depth() > MAX_INDENT ? "[" + branch.depth() + "] " : "")
                + graph.name(branch.node())
                + (branch.repeated() ? "  (see above)" : graph.isPresent(branch.node()) ? "" : "  (missing)");
    }

    private void printDot(PackageGraph graph, DependencyTree found, Terminal terminal) {
        Function<PackageNode, String> quoted =
                node -> "\"" + graph.name(node).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
        terminal.line("digraph imports {");
        terminal.line("  " + quoted.apply(found.subject()) + " [style=bold];");
        Stream.concat(Stream.of(found.subject()), found.all().stream()).forEach(node -> {
            for (PackageNode next : found.from(node)) {
                terminal.line("  " + quoted.apply(reverse ? next : node) + " -> " + quoted.apply(reverse ? node : next)
                        + ";");
            }
        });
        terminal.line("}");
    }
}
