package dev.pakfs.game.log;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.vfs.tree.Tree;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a log says of something that was opened or read.
 *
 * @param packageName asked for only by a log that shows it, since the first answer builds the package graph
 * @param isContent false for a program, a library or a container itself, and for a chunk that never has a path
 */
public record AccessRecord(
        String path, @Nullable String container, Supplier<Optional<String>> packageName, boolean isContent) {
    public static AccessRecord of(Tree tree, int file, Supplier<PackageGraph> graph) {
        return new AccessRecord(
                tree.path(file), tree.entry(file).layer().name(), () -> packageOf(file, graph.get()), true);
    }

    public static Optional<String> packageOf(int file, PackageGraph graph) {
        return graph.containing(file).map(graph::name);
    }
}
