package dev.pakfs.patch.diff;

import static java.util.Objects.requireNonNull;

import dev.pakfs.patch.PatchPlan;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.SizeOnlyOutputs;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * What changed between two builds, and what each change costs in the patch.
 *
 * @param changes the costliest first; their costs add up to {@code patchSize}
 * @param indexSize the part of the patch that is no file's data, and is spread evenly over its entries
 * @param estimated whether the costs are the files' stored sizes, because the patch could not be tried
 */
public record Diff(
        Inventory before,
        Inventory after,
        List<Change> changes,
        List<Cause> causes,
        long patchSize,
        long indexSize,
        boolean estimated) {

    /** Some changes, by the package or the folder that they share. */
    public record Group(String name, int files, long cost) {}

    /** The size is that of the very patch that {@link Patch} writes, which is packed for this and not kept. */
    public static Diff of(Inventory before, Inventory after, boolean partial, PackContext shop) throws PakfsException {
        var comparison = new Comparison(before, after, partial, shop);
        var plan = new PatchPlan(comparison);
        OptionalLong indexSize = plan.isEmpty()
                ? OptionalLong.of(0)
                : after.tree() == null ? OptionalLong.empty() : tryPatch(plan, shop);
        if (indexSize.isEmpty()) {
            plan.shipped().forEach(change -> change.cost = change.storedSize());
        }
        plan.noteLimits(shop.notes());
        comparison.explain();
        List<Change> changes = new ArrayList<>(comparison.changes());
        changes.sort(Comparator.comparingLong((Change change) -> -change.cost)
                .thenComparing(Change::kind)
                .thenComparing(Change::path));
        return new Diff(
                before,
                after,
                changes,
                Cause.in(comparison, changes),
                changes.stream().mapToLong(Change::cost).sum(),
                indexSize.orElse(0),
                indexSize.isEmpty());
    }

    /** Sets the costs, and gives the size of the indexes. Empty if no patch can be made, which is no reason for no diff. */
    private static OptionalLong tryPatch(PatchPlan plan, PackContext shop) throws PakfsException {
        var trial = new SizeOnlyOutputs();
        ContainerPlan.Receipt receipt;
        try {
            receipt = plan.shipment(Path.of(""), shop).write(trial, shop, false);
        } catch (PakfsException e) {
            if (e.kind() == PakfsException.Kind.DAMAGED || e.kind() == PakfsException.Kind.MISSING) {
                throw e;
            }
            shop.notes().accept("the costs are estimates, because patch would refuse: " + e.getMessage());
            return OptionalLong.empty();
        }
        long rest = trial.size();
        for (Change change : plan.shipped()) {
            change.cost = requireNonNull(receipt.sizes().get(change.item()));
            rest -= change.cost;
        }
        List<Change> entries = new ArrayList<>(plan.shipped());
        entries.addAll(plan.deleted());
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i).cost += rest / entries.size() + (i < rest % entries.size() ? 1 : 0);
        }
        return OptionalLong.of(rest);
    }

    public boolean changesContent() {
        return changes.stream().anyMatch(change -> change.kind.changesContent());
    }

    public long count(Change.Kind kind) {
        return changes.stream().filter(change -> change.kind == kind).count();
    }

    /** The costliest first. A file of no package stands for itself. */
    public List<Group> byPackage() {
        return groups(change -> change.packageName().orElse(change.path()));
    }

    /** By the folder that holds the file itself, so that no cost counts twice. */
    public List<Group> byFolder() {
        return groups(change ->
                change.path().substring(0, Math.max(0, change.path().lastIndexOf('/'))));
    }

    private List<Group> groups(Function<Change, String> nameOf) {
        Map<String, Group> groups = new HashMap<>();
        for (Change change : changes) {
            if (change.cost > 0) {
                String name = nameOf.apply(change);
                groups.merge(
                        Names.fold(name),
                        new Group(name, 1, change.cost),
                        (a, b) -> new Group(a.name, a.files + 1, a.cost + b.cost));
            }
        }
        return groups.values().stream()
                .sorted(Comparator.comparingLong((Group group) -> -group.cost).thenComparing(Group::name))
                .toList();
    }
}
