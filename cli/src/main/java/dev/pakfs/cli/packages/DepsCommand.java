package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.DependencyTree;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.reference.Evidence;
import dev.pakfs.asset.reference.SoftReferences;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Option(names = "--soft", description = "Follow soft references too, such as a map's streamed levels.")
    boolean soft;

    @Option(names = "--tree", description = "All of them, as an indented tree.")
    boolean tree;

    @Option(names = "--dot", description = "All of them, as a graph for Graphviz.")
    boolean dot;

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    private record DepsJson(
            List<PackageJson> packages, int totalPackages, long totalSize, List<SoftJson> softReferences) {}

    private record SoftJson(String from, String to, String evidence, boolean probable) {}

    /** Names the kind of an edge in the direction in which it is shown; empty for an import. */
    private interface Labels {
        String of(PackageNode from, PackageNode to);
    }

    static String softLabel(boolean probable) {
        return probable ? "  (probable soft reference)" : "  (soft reference)";
    }

    @Override
    void checkUsage() throws PakfsException {
        if (Stream.of(tree, dot, json).filter(given -> given).count() > 1) {
            throw PakfsException.usage("deps", "--tree, --dot and --json exclude each other", "Choose one");
        }
    }

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        // A missing package is accepted with --reverse, since others may still import it.
        PackageNode node = Lookup.knownPackage(graph, subject);
        SoftReferences references = decoding.softReferences(graph, opening, terminal);
        DependencyTree found = DependencyTree.of(graph, node, reverse, soft ? references::of : other -> List.of());
        Labels labels = (from, to) -> {
            Evidence evidence = !soft ? null : reverse ? references.evidence(to, from) : references.evidence(from, to);
            return evidence == null ? "" : softLabel(evidence.isProbable());
        };
        if (!reverse || found.all().isEmpty()) {
            Lookup.presentPackage(graph, subject);
        }
        List<PackageNode> listed = (all ? found.all() : found.direct())
                .stream().sorted(Comparator.comparing(graph::name)).toList();
        if (json) {
            terminal.json(
                    PackageJson.of(graph, found.subject()),
                    new DepsJson(
                            PackageJson.of(graph, listed),
                            found.all().size() + 1,
                            found.totalSize(),
                            softJson(found, references)));
            return ExitCode.DONE;
        } else if (tree) {
            found.tree()
                    .forEach(branch -> terminal.line(line(graph, branch) + labels.of(branch.parent(), branch.node())));
        } else if (dot) {
            printDot(graph, found, labels, terminal);
        } else {
            listed.forEach(other -> terminal.line(graph.name(other) + (all ? "" : labels.of(node, other))));
        }
        long missing =
                found.all().stream().filter(other -> !graph.isPresent(other)).count();
        terminal.note((reverse ? "it is pulled in by " : "it pulls in ")
                + Sizes.count(found.all().size(), "package")
                + (missing == 0 ? "" : " (" + missing + " missing)") + ": " + Sizes.format(found.totalSize())
                + " in total, with itself.");
        if (soft) {
            terminal.note(references.describe());
            references.describeUnread().ifPresent(terminal::note);
        } else if (!reverse && !references.of(node).isEmpty()) {
            terminal.note("it also has " + Sizes.count(references.of(node).size(), "soft reference")
                    + ", which --soft shows.");
        }
        return ExitCode.DONE;
    }

    /** The package's own soft references or, with --soft, all those among the packages that are listed. */
    private List<SoftJson> softJson(DependencyTree found, SoftReferences references) {
        PackageGraph graph = references.graph();
        List<SoftJson> edges = new ArrayList<>();
        for (PackageNode near : Stream.concat(
                        Stream.of(found.subject()), soft && all ? found.all().stream() : Stream.of())
                .toList()) {
            for (PackageNode far : soft ? found.from(near) : reverse ? List.<PackageNode>of() : references.of(near)) {
                PackageNode from = reverse ? far : near;
                PackageNode to = reverse ? near : far;
                Evidence evidence = references.evidence(from, to);
                if (evidence != null) {
                    edges.add(new SoftJson(graph.name(from), graph.name(to), evidence.key(), evidence.isProbable()));
                }
            }
        }
        return edges;
    }

    private static String line(PackageGraph graph, DependencyTree.Branch branch) {
        return "  ".repeat(Math.min(branch.depth(), MAX_INDENT))
                + (branch.depth() > MAX_INDENT ? "[" + branch.depth() + "] " : "")
                + graph.name(branch.node())
                + (branch.repeated() ? "  (see above)" : graph.isPresent(branch.node()) ? "" : "  (missing)");
    }

    private void printDot(PackageGraph graph, DependencyTree found, Labels labels, Terminal terminal) {
        Function<PackageNode, String> quoted =
                node -> "\"" + graph.name(node).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
        terminal.line("digraph imports {");
        terminal.line("  " + quoted.apply(found.subject()) + " [style=bold];");
        Stream.concat(Stream.of(found.subject()), found.all().stream()).forEach(node -> {
            for (PackageNode next : found.from(node)) {
                terminal.line("  " + quoted.apply(reverse ? next : node) + " -> " + quoted.apply(reverse ? node : next)
                        + (labels.of(node, next).isEmpty() ? ";" : " [style=dashed];"));
            }
        });
        terminal.line("}");
    }
}
