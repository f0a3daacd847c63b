package dev.pakfs.asset;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Why a package loads.
 *
 * @param chain from where it starts to the package; the package alone if nothing imported it; empty if nothing loads it
 */
public record Why(List<Step> chain) {
    /** {@code soft} says that the step before names this package without importing it. */
    public record Step(PackageNode node, boolean soft) {}

    /** The shortest chain of imports from any root or, if there is none, the shortest with soft references in it. */
    public static Why fromRoots(PackageGraph graph, PackageNode target, List<PackageNode> roots) {
        Reach reach = Reach.of(graph);
        reach.spread(roots, target);
        if (!reach.contains(target) && graph.tree().layers().stream().anyMatch(graph.store()::recordsSoftReferences)) {
            reach = Reach.withSoftReferences(graph);
            reach.spread(roots, target);
        }
        return of(graph, reach.chain(target));
    }

    /**
     * An inference, since a log has an order and no causes. The first logged package that brings the target in is taken
     * for the cause. A loader may also log a package after its imports, so later ones are tried last.
     */
    public static Why fromLog(PackageGraph graph, PackageNode target, List<PackageNode> opened) {
        Reach reach = Reach.of(graph);
        for (int i = 0; i < opened.size() && !reach.contains(target); i++) {
            if (!opened.get(i).equals(target)) {
                reach.spread(List.of(opened.get(i)), target);
            }
        }
        return of(graph, reach.contains(target) || !opened.contains(target) ? reach.chain(target) : List.of(target));
    }

    private static Why of(PackageGraph graph, List<PackageNode> chain) {
        return new Why(IntStream.range(0, chain.size())
                .mapToObj(i -> new Step(
                        chain.get(i), i > 0 && !graph.imports(chain.get(i - 1)).contains(chain.get(i))))
                .toList());
    }
}
