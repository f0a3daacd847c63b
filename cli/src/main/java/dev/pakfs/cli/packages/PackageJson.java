package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import java.util.List;

/** A package as {@code --json} shows it. */
record PackageJson(String name, String id, boolean present, long size) {
    static PackageJson of(PackageGraph graph, PackageNode node) {
        return new PackageJson(graph.name(node), node.hex(), graph.isPresent(node), graph.size(node));
    }

    static List<PackageJson> of(PackageGraph graph, List<PackageNode> nodes) {
        return nodes.stream().map(node -> of(graph, node)).toList();
    }
}
