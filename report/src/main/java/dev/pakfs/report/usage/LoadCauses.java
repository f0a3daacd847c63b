package dev.pakfs.report.usage;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Infers why each package of one run loaded, in one walk over the imports. As in {@code why --log}, the first logged
 * package that imports another, directly or not, counts as the cause. The causes never form a cycle.
 */
final class LoadCauses<P> {
    private final Function<P, List<P>> imports;
    private final Map<P, Integer> logPositions = new HashMap<>();
    // Maps each reached package to an ancestor in its chain of causes, or to itself: a union-find forest.
    private final Map<P, P> ancestors = new HashMap<>();
    private final Map<P, Link<P>> links = new HashMap<>();

    record Link<P>(UsageRow.LoadCause cause, P by) {}

    private LoadCauses(Function<P, List<P>> imports) {
        this.imports = imports;
    }

    /** Gives the cause of each logged package. One that no other logged package refers to has no entry. */
    static <P> Map<P, Link<P>> of(List<P> logged, Function<P, List<P>> imports, Function<P, List<P>> softReferences) {
        var causes = new LoadCauses<>(imports);
        logged.forEach(node -> causes.logPositions.put(node, causes.logPositions.size()));
        logged.forEach(causes::walkFrom);
        logged.forEach(referrer ->
                softReferences.apply(referrer).forEach(target -> causes.addSoftReference(referrer, target)));
        return causes.links;
    }

    private void walkFrom(P start) {
        Deque<P> pending = new ArrayDeque<>();
        if (ancestors.putIfAbsent(start, start) == null) {
            pending.add(start);
        }
        while (!pending.isEmpty()) {
            P importer = pending.remove();
            for (P target : imports.apply(importer)) {
                if (logPositions.containsKey(target) && !target.equals(start) && !links.containsKey(target)) {
                    boolean later = logPosition(importer) > logPosition(target);
                    links.put(
                            target,
                            new Link<>(
                                    later ? UsageRow.LoadCause.IMPORTED_BY_LATER : UsageRow.LoadCause.IMPORTED,
                                    importer));
                    if (ancestors.put(target, start) == null) {
                        pending.add(target);
                    }
                }
            }
        }
    }

    /** A package that no import explains may have been loaded through a soft reference in an earlier one. */
    private void addSoftReference(P referrer, P target) {
        if (logPosition(target) > logPosition(referrer)
                && !links.containsKey(target)
                && !rootCause(referrer).equals(target)) {
            links.put(target, new Link<>(UsageRow.LoadCause.SOFT_REFERENCE, referrer));
            ancestors.put(target, rootCause(referrer));
        }
    }

    /** The package at the start of this one's chain of causes. */
    private P rootCause(P node) {
        P at = node;
        while (links.containsKey(at)) {
            P next = ancestors.getOrDefault(at, at);
            // Path halving keeps the total cost of these searches close to linear.
            ancestors.put(at, ancestors.getOrDefault(next, next));
            at = next;
        }
        return at;
    }

    private int logPosition(P node) {
        return logPositions.getOrDefault(node, -1);
    }
}
