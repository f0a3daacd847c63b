package dev.pakfs.patch.diff;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenSummary;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.FileHashes;
import dev.pakfs.patch.inventory.InOrder;
import dev.pakfs.patch.pack.ChunkAssignment;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Pairs removed files with added ones. A package holds its own name, so a renamed one never has the same bytes; it is
 * known by a part that stayed the same, by its file name, or by an importer that swapped one for the other.
 */
final class RenameDetector {
    private static final int MAX_BODY = 64 << 20;

    private final Map<String, List<BuildFile>> removed;
    private final Map<String, List<BuildFile>> added;
    private final List<Change> edits;
    private final int threads;
    private final List<Change> changes = new ArrayList<>();
    private @Nullable Map<Change, Set<Long>> newImports;

    /** {@code edits} are the files that changed in place. */
    RenameDetector(List<BuildFile> removed, List<BuildFile> added, List<Change> edits, FileHashes hashing, int threads)
            throws PakfsException {
        this.removed = byUnit(removed);
        this.added = byUnit(added);
        this.edits =
                edits.stream().filter(edit -> edit.item().isPackageHeader()).toList();
        this.threads = threads;
        hashing.fill(withSizeIn(removed, added));
        hashing.fill(withSizeIn(added, removed));
        pairBy(unit -> unit.stream()
                .filter(item -> item.hash != null && item.size > 0)
                .map(RenameDetector::content)
                .toList());
        pairBy(RenameDetector::exportData);
        pairBy(unit ->
                header(unit).map(item -> Names.fold(item.path.substring(item.path.lastIndexOf('/') + 1))).stream()
                        .toList());
        pairByImporters();
        this.removed
                .values()
                .forEach(unit -> unit.forEach(item -> changes.add(new Change(Change.Kind.REMOVED, item, null))));
        this.added
                .values()
                .forEach(unit -> unit.forEach(item -> changes.add(new Change(Change.Kind.ADDED, null, item))));
        findImporters();
    }

    /** Renamed, removed and added files. */
    List<Change> changes() {
        return changes;
    }

    private static Map<String, List<BuildFile>> byUnit(List<BuildFile> items) {
        return items.stream().collect(Collectors.groupingBy(BuildFile::unit, TreeMap::new, Collectors.toList()));
    }

    private static List<BuildFile> withSizeIn(List<BuildFile> items, List<BuildFile> others) {
        Set<Long> sizes = others.stream().map(item -> item.size).collect(Collectors.toSet());
        return items.stream().filter(item -> sizes.contains(item.size)).toList();
    }

    private static String content(BuildFile item) {
        return suffix(item) + " " + HexFormat.of().formatHex(requireNonNull(item.hash));
    }

    private static String suffix(BuildFile item) {
        return PackageFile.of(item.path).map(PackageFile::suffix).orElse("");
    }

    private static Optional<BuildFile> header(List<BuildFile> unit) {
        return unit.stream().filter(BuildFile::isPackageHeader).findFirst();
    }

    /** What a legacy package keeps in its .uexp, a Zen package has after its header. */
    private static List<String> exportData(List<BuildFile> unit) throws PakfsException {
        BuildFile item = header(unit)
                .filter(file -> file.hasData() && file.size <= MAX_BODY)
                .orElse(null);
        if (item == null || ChunkAssignment.generationOf(item).isEmpty()) {
            return List.of();
        }
        try (Content content = item.open()) {
            long start = ZenSummary.headerSize(content);
            // The tag that ends all export data says nothing.
            return item.size - start <= Integer.BYTES
                    ? List.of()
                    : List.of(HexFormat.of().formatHex(ChunkHash.BLAKE3.of(content.range(start, item.size - start))));
        }
    }

    /** Pairs those that share a mark which no other has. Equal files of no package may pair in any way. */
    private void pairBy(InOrder.Mapping<List<BuildFile>, List<String>> marks) throws PakfsException {
        if (removed.isEmpty() || added.isEmpty()) {
            return;
        }
        Map<String, List<String>> old = byMark(removed, marks);
        byMark(added, marks).forEach((mark, units) -> {
            List<String> rivals = old.getOrDefault(mark, List.of());
            boolean certain = mark.startsWith(" ") || (units.size() == 1 && rivals.size() == 1);
            for (int i = 0; certain && i < Math.min(units.size(), rivals.size()); i++) {
                pair(rivals.get(i), units.get(i));
            }
        });
    }

    private Map<String, List<String>> byMark(
            Map<String, List<BuildFile>> units, InOrder.Mapping<List<BuildFile>, List<String>> marks)
            throws PakfsException {
        Iterator<List<String>> all =
                InOrder.map(List.copyOf(units.values()), threads, marks).iterator();
        Map<String, List<String>> byMark = new TreeMap<>();
        for (String unit : units.keySet()) {
            all.next()
                    .forEach(mark -> byMark.computeIfAbsent(mark, key -> new ArrayList<>())
                            .add(unit));
        }
        return byMark;
    }

    private void pairByImporters() throws PakfsException {
        Map<Long, String> oldUnits = byPackageId(removed);
        Map<Long, String> newUnits = byPackageId(added);
        if (oldUnits.isEmpty() || newUnits.isEmpty()) {
            return;
        }
        List<Set<Long>> oldImports = InOrder.map(edits, threads, edit -> imports(requireNonNull(edit.before)));
        for (int i = 0; i < edits.size(); i++) {
            List<String> lost = oldImports.get(i).stream()
                    .map(oldUnits::get)
                    .filter(Objects::nonNull)
                    .toList();
            List<String> gained = newImports(edits.get(i)).stream()
                    .map(newUnits::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (lost.size() == 1 && gained.size() == 1) {
                pair(lost.get(0), gained.get(0));
            }
        }
    }

    private static Map<Long, String> byPackageId(Map<String, List<BuildFile>> units) {
        Map<Long, String> byId = new HashMap<>();
        units.forEach((unit, items) -> header(items).ifPresent(item -> byId.put(item.packageId(), unit)));
        return byId;
    }

    private void pair(String oldUnit, String newUnit) {
        if (!removed.containsKey(oldUnit) || !added.containsKey(newUnit)) {
            return;
        }
        Map<String, BuildFile> old = new TreeMap<>();
        requireNonNull(removed.remove(oldUnit)).forEach(item -> old.put(suffix(item), item));
        for (BuildFile item : requireNonNull(added.remove(newUnit))) {
            BuildFile earlier = old.remove(suffix(item));
            changes.add(new Change(earlier == null ? Change.Kind.ADDED : Change.Kind.RENAMED, earlier, item));
        }
        old.values().forEach(item -> changes.add(new Change(Change.Kind.REMOVED, item, null)));
    }

    private void findImporters() throws PakfsException {
        Map<Long, Change> renamed = new HashMap<>();
        for (Change change : changes) {
            if (change.kind == Change.Kind.RENAMED && change.item().isPackageHeader()) {
                renamed.put(change.item().packageId(), change);
            }
        }
        for (Change edit : renamed.isEmpty() ? List.<Change>of() : edits) {
            newImports(edit).stream()
                    .map(renamed::get)
                    .filter(Objects::nonNull)
                    .forEach(change -> change.importers.add(edit.packageName().orElseThrow()));
        }
    }

    private Set<Long> newImports(Change edit) throws PakfsException {
        if (newImports == null) {
            Iterator<Set<Long>> all =
                    InOrder.map(edits, threads, other -> imports(other.item())).iterator();
            newImports = new HashMap<>();
            for (Change other : edits) {
                newImports.put(other, all.next());
            }
        }
        return requireNonNull(newImports.get(edit));
    }

    /** None if nothing tells them: this only explains, and must not fail a diff. */
    private static Set<Long> imports(BuildFile item) {
        try {
            Optional<StoreEntry> listed = item.part.storeEntry(item.packageId(), false);
            if (listed.isPresent() || !item.hasData()) {
                return Arrays.stream(listed.map(StoreEntry::imports).orElse(new long[0]))
                        .boxed()
                        .collect(Collectors.toSet());
            }
            try (Content content = item.open()) {
                List<PackageHeader.ImportedPackage> own =
                        PackageHeader.read(content, item.path).importedPackages();
                return own == null
                        ? Set.of()
                        : own.stream().map(PackageHeader.ImportedPackage::id).collect(Collectors.toSet());
            }
        } catch (PakfsException e) {
            return Set.of();
        }
    }
}
