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
import java.util.stream.Stream;

/** Finds what each change costs, by packing the very patch that {@link Patch} would write and keeping only its sizes. */
public final class PatchCosts {
    private PatchCosts() {}

    /** Falls back on the files' stored sizes where no patch can be made, which is no reason to give no diff. */
    public static Diff.Costs of(Comparison comparison) throws PakfsException {
        var plan = new PatchPlan(comparison);
        Diff.Costs costs;
        try {
            costs = plan.isEmpty()
                    ? new Diff.Costs(Map.of(), 0, false)
                    : comparison.after().isSnapshot() ? estimate(plan) : measure(plan);
        } catch (PakfsException e) {
            if (e.kind() == PakfsException.Kind.DAMAGED || e.kind() == PakfsException.Kind.MISSING) {
                throw e;
            }
            comparison
                    .context()
                    .notes()
                    .accept("the costs are estimates, because patch would refuse: " + e.getMessage());
            costs = estimate(plan);
        }
        plan.noteLimits();
        return costs;
    }

    private static Diff.Costs estimate(PatchPlan plan) {
        return new Diff.Costs(
                plan.shipped().stream().collect(Collectors.toMap(change -> change, Change::storedSize)), 0, true);
    }

    private static Diff.Costs measure(PatchPlan plan) throws PakfsException {
        var outputs = new SizeOnlyOutputs();
        long[] dataSizes = plan.container(Path.of("")).measure(outputs).dataSizes();
        long indexSize = outputs.size() - Arrays.stream(dataSizes).sum();
        List<Change> entries =
                Stream.concat(plan.shipped().stream(), plan.deleted().stream()).toList();
        Map<Change, Long> costs = new HashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            long indexShare = indexSize / entries.size() + (i < indexSize % entries.size() ? 1 : 0);
            // A renamed file is here twice: once with its data, and once as a delete record.
            costs.merge(entries.get(i), indexShare + (i < dataSizes.length ? dataSizes[i] : 0), Long::sum);
        }
        return new Diff.Costs(costs, indexSize, false);
    }
}
