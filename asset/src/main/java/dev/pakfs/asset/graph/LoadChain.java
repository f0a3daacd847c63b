package dev.pakfs.asset.graph;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Why a package loads.
 *
 * @param steps from where it starts to the package; the package alone if nothing imported it; empty if nothing loads it
 */
public record LoadChain(List<Step> steps) {
    /** {@code soft} says that the step before names this package without importing it. */
    public record Step(PackageNode node, boolean soft) {}

    /** The shortest chain of imports from any root or, if there is none, the shortest with soft references in it. */
    public static LoadChain fromRoots(
            PackageGraph graph,
            PackageNode target,
            List<PackageNode> roots,
            Function<PackageNode, List<PackageNode>> softReferences) {
        Reachability reach = Reachability.of(graph);
        reach.addReachableFrom(roots, target);
        if (!reach.contains(target)) {
            reach = new Reachability(Reachability.withSoft(graph, softReferences));
            reach.addReachableFrom(roots, target);
        }
        return of(graph, reach.chain(target));
    }

    /**
     * The likeliest chain by a log, which records an order and no causes. The first logged package that imports the
     * target, directly or not, is taken for the cause. Later ones count too: a loader may log a package after its imports.
     * If none imports a logged target, the cause is the first package before it with a soft reference to it.
     */
    public static LoadChain fromLog(
            PackageGraph graph,
            PackageNode target,
            List<PackageNode> opened,
            Function<PackageNode, List<PackageNode>> softReferences) {
        Reachability reach = Reachability.of(graph);
        for (int i = 0; i < opened.size() && !reach.contains(target); i++) {
            if (!opened.get(i).equals(target)) {
                reach.addReachableFrom(List.of(opened.get(i)), target);
            }
        }
        if (reach.contains(target) || !opened.contains(target)) {
            return of(graph, reach.chain(target));
        }
        return of(
                graph,
                opened.subList(0, opened.indexOf(target)).stream()
                        .filter(earlier -> softReferences.apply(earlier).contains(target))
                        .findFirst()
                        .map(referrer -> List.of(referrer, target))
                        .orElse(List.of(target)));
    }

    private static LoadChain of(PackageGraph graph, List<PackageNode> chain) {
        return new LoadChain(IntStream.range(0, chain.size())
                .mapToObj(i -> new Step(
                        chain.get(i), i > 0 && !graph.imports(chain.get(i - 1)).contains(chain.get(i))))
                .toList());
    }
}
