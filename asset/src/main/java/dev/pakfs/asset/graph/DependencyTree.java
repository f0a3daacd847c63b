package dev.pakfs.asset.graph;

import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What one package imports or, in reverse, what imports it.
 *
 * @param all the direct and indirect dependencies, nearest first, without the package itself
 * @param totalSize of the package and all its dependencies
 */
public record DependencyTree(
        PackageNode subject, Function<PackageNode, List<PackageNode>> edges, List<PackageNode> all, long totalSize) {

    /** A line of the tree. The first is its own parent. {@code repeated} marks a package whose branch is shown earlier. */
    public record Branch(int depth, PackageNode parent, PackageNode node, boolean repeated) {}

    /** Follows the imports, and whatever {@code softReferences} gives. */
    public static DependencyTree of(
            PackageGraph graph,
            PackageNode subject,
            boolean reverse,
            Function<PackageNode, List<PackageNode>> softReferences) {
        Function<PackageNode, List<PackageNode>> forward = Reachability.withSoft(graph, softReferences);
        Function<PackageNode, List<PackageNode>> edges = reverse ? Reachability.reversed(graph, forward) : forward;
        var reach = new Reachability(edges);
        reach.addReachableFrom(List.of(subject));
        List<PackageNode> reached = reach.reached();
        return new DependencyTree(
                subject,
                edges,
                reached.subList(1, reached.size()),
                TaskPool.map(reached, graph::size).stream()
                        .mapToLong(Long::longValue)
                        .sum());
    }

    public List<PackageNode> direct() {
        return from(subject);
    }

    /** The direct dependencies of a package. Each is listed once, though two imports may be redirected to it. */
    public List<PackageNode> from(PackageNode node) {
        return edges.apply(node).stream().distinct().toList();
    }

    /** The lines of the tree, depth first, with each package's branch shown once. */
    public List<Branch> tree() {
        List<Branch> lines = new ArrayList<>();
        Set<PackageNode> shown = new HashSet<>();
        Deque<Branch> pending = new ArrayDeque<>(List.of(new Branch(0, subject, subject, false)));
        while (!pending.isEmpty()) {
            Branch branch = pending.pop();
            List<PackageNode> children = from(branch.node);
            boolean first = shown.add(branch.node);
            lines.add(new Branch(branch.depth, branch.parent, branch.node, !first && !children.isEmpty()));
            for (int i = children.size() - 1; first && i >= 0; i--) {
                pending.push(new Branch(branch.depth + 1, branch.node, children.get(i), false));
            }
        }
        return lines;
    }
}
