package dev.pakfs.patch;

import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.diff.Diff;
import dev.pakfs.patch.pack.SizeOnlyOutputs;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what each change costs, by packing the very patch that {@link Patch} would write and keeping only its sizes. */
public final class PatchCosts {
    private final Map<Change, Long> costs = new HashMap<>();
    private long indexSize;

    private PatchCosts() {}

    /** Falls back on the files' stored sizes where no patch can be made, which is no reason to give no diff. */
    public static Diff.Costs of(Comparison comparison, PatchOptions options) throws PakfsException {
        PatchPlan plan = null;
        Diff.Costs costs;
        try {
            plan = new PatchPlan(comparison, options);
            costs = comparison.after().isSnapshot() && !plan.isEmpty()
                    ? estimate(comparison)
                    : new PatchCosts().measure(plan, comparison);
        } catch (PakfsException e) {
            if (e.kind() == PakfsException.Kind.DAMAGED || e.kind() == PakfsException.Kind.MISSING) {
                throw e;
            }
            comparison
                    .context()
                    .notes()
                    .accept("the costs are estimates, because patch would refuse: " + e.getMessage());
            costs = estimate(comparison);
        }
        if (plan != null) {
            plan.noteLimits(false);
        }
        return costs;
    }

    private static Diff.Costs estimate(Comparison comparison) {
        return new Diff.Costs(
                comparison.changes().stream().collect(Collectors.toMap(change -> change, Change::storedSize)), 0, true);
    }

    private Diff.Costs measure(PatchPlan plan, Comparison comparison) throws PakfsException {
        String suffix = plan.suffix();
        for (PatchContainer container : plan.containers()) {
            var outputs = new SizeOnlyOutputs();
            long[] dataSizes = container
                    .plan(Path.of(container.baseName + suffix), comparison, PatchOptions.DEFAULT)
                    .measure(outputs)
                    .dataSizes();
            IntStream.range(0, dataSizes.length)
                    .forEach(i -> costs.put(
                            container.files.get(i), dataSizes[i] + costs.getOrDefault(container.files.get(i), 0L)));
            spread(
                    outputs.size() - Arrays.stream(dataSizes).sum(),
                    Stream.concat(container.files.stream(), container.deletions.stream())
                            .toList());
        }
        plan.staged().all().forEach(change -> costs.put(change, change.size()));
        spread(plan.staged().manifest().length, plan.staged().all());
        return new Diff.Costs(costs, indexSize, false);
    }

    /** Shares the bytes of an index evenly among its entries. A renamed file has two: its data and a delete record. */
    private void spread(long bytes, List<Change> entries) {
        indexSize += bytes;
        for (int i = 0; i < entries.size(); i++) {
            costs.merge(entries.get(i), bytes / entries.size() + (i < bytes % entries.size() ? 1 : 0), Long::sum);
        }
    }
}
