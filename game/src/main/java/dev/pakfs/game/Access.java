package dev.pakfs.game;

import dev.pakfs.asset.PackageGraph;
import dev.pakfs.vfs.Tree;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a log says of something that was opened or read.
 *
 * @param packageName asked for only by a log that shows it, since the first answer takes the graph
 * @param isContent false for a program, a library or a container itself, and for a chunk that never has a path
 */
record Access(String path, @Nullable String container, Supplier<Optional<String>> packageName, boolean isContent) {
    static Access of(Tree tree, int file, Supplier<PackageGraph> graph) {
        return new Access(tree.path(file), tree.entry(file).layer().name(), () -> packageOf(file, graph.get()), true);
    }

    static Optional<String> packageOf(int file, PackageGraph graph) {
        return graph.containing(file).map(graph::name);
    }
}
