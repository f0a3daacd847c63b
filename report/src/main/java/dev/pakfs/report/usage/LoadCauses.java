package dev.pakfs.report.usage;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Infers why each package of one run loaded, in one walk over its imports. As in {@code why --log}, the first logged
 * package that brings another in is taken for the cause. Following causes never leads round in a circle.
 */
final class LoadCauses<P> {
    private final Function<P, List<P>> imports;
    private final Map<P, Integer> places = new HashMap<>();
    // For each package that was reached, one further up its chain of causes, or itself.
    private final Map<P, P> shortCuts = new HashMap<>();
    private final Map<P, Link<P>> links = new HashMap<>();

    record Link<P>(UsageRow.LoadCause cause, P by) {}

    private LoadCauses(Function<P, List<P>> imports) {
        this.imports = imports;
    }

    /** A package that nothing in the log brings in has no link. */
    static <P> Map<P, Link<P>> of(List<P> logged, Function<P, List<P>> imports, Function<P, List<P>> softReferences) {
        var causes = new LoadCauses<>(imports);
        logged.forEach(node -> causes.places.put(node, causes.places.size()));
        logged.forEach(causes::walkFrom);
        logged.forEach(holder -> softReferences.apply(holder).forEach(target -> causes.addSoft(holder, target)));
        return causes.links;
    }

    private void walkFrom(P start) {
        Deque<P> pending = new ArrayDeque<>();
        if (shortCuts.putIfAbsent(start, start) == null) {
            pending.add(start);
        }
        while (!pending.isEmpty()) {
            P importer = pending.remove();
            for (P target : imports.apply(importer)) {
                if (places.containsKey(target) && !target.equals(start) && !links.containsKey(target)) {
                    boolean later = place(importer) > place(target);
                    links.put(
                            target,
                            new Link<>(
                                    later ? UsageRow.LoadCause.IMPORTED_BY_LATER : UsageRow.LoadCause.IMPORTED,
                                    importer));
                    if (shortCuts.put(target, start) == null) {
                        pending.add(target);
                    }
                }
            }
        }
    }

    /** What no import explains may have been named by a package that was there before it. */
    private void addSoft(P holder, P target) {
        if (place(target) > place(holder)
                && !links.containsKey(target)
                && !origin(holder).equals(target)) {
            links.put(target, new Link<>(UsageRow.LoadCause.SOFT_REFERENCE, holder));
            shortCuts.put(target, origin(holder));
        }
    }

    /** Where a package's chain of causes begins. */
    private P origin(P node) {
        P at = node;
        while (links.containsKey(at)) {
            P next = shortCuts.getOrDefault(at, at);
            // Halving the way keeps all these searches together close to linear.
            shortCuts.put(at, shortCuts.getOrDefault(next, next));
            at = next;
        }
        return at;
    }

    private int place(P node) {
        return places.getOrDefault(node, -1);
    }
}
