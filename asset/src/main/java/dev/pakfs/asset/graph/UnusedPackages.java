package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.Localization;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.vfs.tree.Layer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * The packages that some roots do not reach.
 *
 * @param layersWithoutSoftReferences those with packages whose container header records no soft references
 */
public record UnusedPackages(List<PackageNode> packages, int total, List<String> layersWithoutSoftReferences) {

    /** Finds them, sorted by name. A localized package counts as used if the one that it stands in for is. */
    public static UnusedPackages of(
            PackageGraph graph, List<PackageNode> roots, Function<PackageNode, List<PackageNode>> softReferences) {
        List<PackageNode> all = graph.all();
        Reachability reach = new Reachability(Reachability.withSoft(graph, softReferences));
        List<PackageNode> unused = all;
        // Soft references take opening each package, which all cores can share once the imports have been followed.
        Reachability imported = Reachability.of(graph);
        imported.addReachableFrom(roots);
        for (List<PackageNode> starts = imported.reached();
                !starts.isEmpty();
                starts = variantsOfReached(graph, unused, reach)) {
            reach.addReachableFrom(starts);
            unused = unused.stream().filter(node -> !reach.contains(node)).toList();
        }
        List<String> unrecorded = all.stream()
                .map(node -> graph.entry(node).orElseThrow().layer())
                .filter(layer -> !graph.store().recordsSoftReferences(layer))
                .map(Layer::name)
                .distinct()
                .toList();
        return new UnusedPackages(
                unused.stream().sorted(Comparator.comparing(graph::name)).toList(), all.size(), unrecorded);
    }

    private static List<PackageNode> variantsOfReached(
            PackageGraph graph, List<PackageNode> unused, Reachability reach) {
        List<PackageNode> variants = new ArrayList<>();
        for (PackageNode node : unused) {
            String source = Localization.sourceOf(graph.name(node));
            if (!source.equals(graph.name(node)) && reach.contains(graph.named(source))) {
                variants.add(node);
            }
        }
        for (ContainerHeader.Link link : graph.store().localized()) {
            if (link.target() != 0
                    && reach.contains(graph.withId(link.source()))
                    && !reach.contains(graph.withId(link.target()))) {
                variants.add(graph.withId(link.target()));
            }
        }
        return variants;
    }
}
