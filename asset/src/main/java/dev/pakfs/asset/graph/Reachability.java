package dev.pakfs.asset.graph;

import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The packages that some start packages lead to, each with a shortest chain. It walks without recursion, and cycles are legal. */
final class Reachability {
    private static final int BATCH = 1024;
    private static final int SMALL_BATCH = 128;

    private final Function<PackageNode, List<PackageNode>> edges;
    // Nearest first.
    private final List<PackageNode> reached = new ArrayList<>();

    // Indexed by a package's number. A start is its own parent.
    private PackageNode[] parents = new PackageNode[0];

    Reachability(Function<PackageNode, List<PackageNode>> edges) {
        this.edges = edges;
    }

    /** Follows hard imports. */
    static Reachability of(PackageGraph graph) {
        return new Reachability(graph::imports);
    }

    /** The edges from each package to its imports, and then to its soft references. */
    static Function<PackageNode, List<PackageNode>> withSoft(
            PackageGraph graph, Function<PackageNode, List<PackageNode>> softReferences) {
        return node -> {
            List<PackageNode> soft = softReferences.apply(node);
            return soft.isEmpty()
                    ? graph.imports(node)
                    : Stream.concat(graph.imports(node).stream(), soft.stream()).toList();
        };
    }

    /** The reverse edges, from each package to those that lead to it. Every package's edges are read for this, on all cores. */
    static Function<PackageNode, List<PackageNode>> reversed(
            PackageGraph graph, Function<PackageNode, List<PackageNode>> edges) {
        List<PackageNode> all = graph.all();
        List<List<PackageNode>> imports = TaskPool.map(all, edges::apply);
        Map<PackageNode, List<PackageNode>> importers = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            for (PackageNode target : imports.get(i)) {
                importers.computeIfAbsent(target, key -> new ArrayList<>()).add(all.get(i));
            }
        }
        return node -> importers.getOrDefault(node, List.of());
    }

    /** Adds these packages and all that they lead to. */
    void addReachableFrom(Collection<PackageNode> starts) {
        addReachableFrom(starts, null);
    }

    /** Adds these packages and what they lead to, but stops once the goal is reached. */
    void addReachableFrom(Collection<PackageNode> starts, @Nullable PackageNode goal) {
        int next = reached.size();
        starts.forEach(start -> reach(start, start));
        while (next < reached.size() && (goal == null || !contains(goal))) {
            // Edges may have to be read from files, so those of a batch are fetched on all cores.
            List<PackageNode> batch = List.copyOf(reached.subList(next, Math.min(next + BATCH, reached.size())));
            List<List<PackageNode>> targets =
                    TaskPool.map(batch, batch.size() < SMALL_BATCH ? 1 : TaskPool.CORES, edges::apply);
            for (int i = 0; i < batch.size(); i++) {
                for (PackageNode target : targets.get(i)) {
                    reach(target, batch.get(i));
                }
            }
            next += batch.size();
        }
    }

    private void reach(PackageNode node, PackageNode parent) {
        if (!contains(node)) {
            if (node.number >= parents.length) {
                parents = Arrays.copyOf(parents, 2 * node.number + 1);
            }
            parents[node.number] = parent;

            reached.add(node);
        }
    }

    boolean contains(PackageNode node) {
        return node.number < parents.length && parents[node.number] != null;
    }

    /** The packages reached, nearest first, the starts included. */
    List<PackageNode> reached() {
        return List.copyOf(reached);
    }

    /** The chain from a start to the package; empty if it was not reached. */
    List<PackageNode> chain(PackageNode node) {
        Deque<PackageNode> chain = new ArrayDeque<>();
        for (PackageNode step = node; contains(step) && !step.equals(chain.peek()); step = parents[step.number]) {
            chain.push(step);
        }
        return List.copyOf(chain);
    }
}
