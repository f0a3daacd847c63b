package dev.pakfs.asset.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What some packages bring in, each by a shortest chain. It walks without recursion, and cycles are legal. */
final class Reachability {
    private static final int BATCH = 1024;

    private final Function<PackageNode, List<PackageNode>> edges;
    // Nearest first.
    private final List<PackageNode> reached = new ArrayList<>();
    private final BitSet marks = new BitSet();
    // By a package's number. A start is its own parent.
    private PackageNode[] parents = new PackageNode[0];

    Reachability(Function<PackageNode, List<PackageNode>> edges) {
        this.edges = edges;
    }

    /** Along hard imports. */
    static Reachability of(PackageGraph graph) {
        return new Reachability(graph::imports);
    }

    /** Along soft references too, where containers record them. */
    static Reachability withSoftReferences(PackageGraph graph) {
        return new Reachability(node -> {
            List<PackageNode> soft = graph.softReferences(node);
            return soft.isEmpty()
                    ? graph.imports(node)
                    : Stream.concat(graph.imports(node).stream(), soft.stream()).toList();
        });
    }

    /** From each package to those that import it. Every package's imports are read for this, on all cores. */
    static Function<PackageNode, List<PackageNode>> importers(PackageGraph graph) {
        List<PackageNode> all = graph.all();
        List<List<PackageNode>> imports =
                all.parallelStream().map(graph::imports).toList();
        Map<PackageNode, List<PackageNode>> importers = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            for (PackageNode target : imports.get(i)) {
                importers.computeIfAbsent(target, key -> new ArrayList<>()).add(all.get(i));
            }
        }
        return node -> importers.getOrDefault(node, List.of());
    }

    /** Adds all that these reach and earlier starts did not. */
    void addReachableFrom(Collection<PackageNode> starts) {
        addReachableFrom(starts, null);
    }

    /** The same, but it stops once the goal is reached. */
    void addReachableFrom(Collection<PackageNode> starts, @Nullable PackageNode goal) {
        int next = reached.size();
        starts.forEach(start -> reach(start, start));
        while (next < reached.size() && (goal == null || !contains(goal))) {
            // Edges may have to be read from files, so those of a batch are fetched on all cores.
            List<PackageNode> batch = List.copyOf(reached.subList(next, Math.min(next + BATCH, reached.size())));
            List<List<PackageNode>> targets = (batch.size() < BATCH ? batch.stream() : batch.parallelStream())
                    .map(edges)
                    .toList();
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
            marks.set(node.number);
            reached.add(node);
        }
    }

    boolean contains(PackageNode node) {
        return marks.get(node.number);
    }

    /** Nearest first, the starts included. */
    List<PackageNode> reached() {
        return List.copyOf(reached);
    }

    /** From a start to the package; empty if it was not reached. */
    List<PackageNode> chain(PackageNode node) {
        Deque<PackageNode> chain = new ArrayDeque<>();
        for (PackageNode step = node; contains(step) && !step.equals(chain.peek()); step = parents[step.number]) {
            chain.push(step);
        }
        return List.copyOf(chain);
    }
}
