package dev.pakfs.patch.diff;

import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    /** The bytes that each change takes in the patch. The other two fields are those of {@link Diff}. */
    public record Costs(Map<Change, Long> byChange, long indexSize, boolean estimated) {}

    /** Some changes, by the package or the folder that they share. */
    public record Group(String name, int files, long cost) {}

    /** Adds to a comparison what a patch does not need to know: costs, causes, and changes of packing alone. */
    public static Diff of(Comparison comparison, Costs costs) throws PakfsException {
        costs.byChange.forEach((change, cost) -> change.cost = cost);
        List<Change> changes = new ArrayList<>(comparison.changes());
        List<Long> counts = TaskPool.map(changes, comparison.context().threads(), Change::countFewDifferingBytes);
        for (int i = 0; i < counts.size(); i++) {
            changes.get(i).differingBytes = counts.get(i);
        }
        changes.addAll(RepackedFiles.in(comparison));
        changes = Change.sortedByPath(changes);
        changes.sort(Comparator.comparingLong((Change change) -> -change.cost).thenComparing(Change::kind));
        return new Diff(
                comparison.before(),
                comparison.after(),
                changes,
                Cause.in(comparison, changes),
                changes.stream().mapToLong(Change::cost).sum(),
                costs.indexSize,
                costs.estimated);
    }

    public boolean changesContent() {
        return changes.stream().anyMatch(change -> change.kind().changesContent());
    }

    public long count(Change.Kind kind) {
        return changes.stream().filter(change -> change.kind() == kind).count();
    }

    /** The cost of each package, the highest first. A file of no package stands for itself. */
    public List<Group> byPackage() {
        return groups(change -> change.packageName().orElse(change.path()));
    }

    /** The cost of each folder's own files, without its subfolders, so that no cost counts twice. */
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
