package dev.pakfs.patch.diff;

import com.carrotsearch.hppc.LongHashSet;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.FileHashes;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Pairs removed files with added ones. A package holds its own name, so a renamed one never has the same bytes. It is
 * known by a part that stayed the same, by its file name, or by an importer that swapped one for the other.
 */
final class RenameDetector {
    private static final int MAX_EXPORT_BYTES = 64 << 20;

    private final List<Candidate> removed;
    private final List<Candidate> added;
    private final List<Change> editedHeaders;
    private final int threads;
    private final List<Change> changes = new ArrayList<>();

    /** The removed or the added files of one package, or one file of no package. */
    private static final class Candidate {
        final List<BuildFile> files;
        boolean paired;

        Candidate(List<BuildFile> files) {
            this.files = List.copyOf(files);
        }

        Optional<BuildFile> header() {
            return files.stream().filter(BuildFile::isPackageHeader).findFirst();
        }
    }

    /** Describes a candidate by texts that a renamed one keeps. */
    private interface Traits {
        Stream<String> of(Candidate candidate) throws PakfsException;
    }

    /** {@code edits} are the files that changed in place. */
    RenameDetector(List<BuildFile> removed, List<BuildFile> added, List<Change> edits, FileHashes hashes, int threads)
            throws PakfsException {
        this.removed = byPackage(removed);
        this.added = byPackage(added);
        this.editedHeaders =
                edits.stream().filter(edit -> edit.file().isPackageHeader()).toList();
        this.threads = threads;
        LongHashSet sharedSizes = LongHashSet.from(
                removed.stream().mapToLong(BuildFile::size).distinct().toArray());
        sharedSizes.retainAll(LongHashSet.from(
                added.stream().mapToLong(BuildFile::size).distinct().toArray()));
        Predicate<BuildFile> mayBeEqual = file -> file.size() > 0 && sharedSizes.contains(file.size());
        hashes.fill(Stream.concat(removed.stream(), added.stream())
                .filter(mayBeEqual)
                .map(BuildFile::entry));
        pairBy(candidate -> candidate.files.stream()
                .filter(mayBeEqual)
                .map(file -> suffix(file) + HexFormat.of().formatHex(hashes.of(file.entry()))));
        pairBy(RenameDetector::exportDataHash);
        pairBy(candidate ->
                candidate
                        .header()
                        .map(BuildFile::path)
                        .map(path -> path.substring(path.lastIndexOf('/') + 1))
                        .stream());
        pairByImporters();
        unpairedFiles(this.removed).forEach(file -> changes.add(new Change(Change.Kind.REMOVED, file, null)));
        unpairedFiles(this.added).forEach(file -> changes.add(new Change(Change.Kind.ADDED, null, file)));
        findImporters();
    }

    /** The renamed, removed and added files. */
    List<Change> changes() {
        return changes;
    }

    private static List<Candidate> byPackage(List<BuildFile> files) {
        return files.stream()
                .collect(Collectors.groupingBy(BuildFile::packageKey, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Candidate::new)
                .toList();
    }

    private static Stream<BuildFile> unpairedFiles(List<Candidate> candidates) {
        return candidates.stream()
                .filter(candidate -> !candidate.paired)
                .flatMap(candidate -> candidate.files.stream());
    }

    /** Empty for a file of no package. */
    private static String suffix(BuildFile file) {
        return PackageFile.of(file.path()).map(PackageFile::suffix).orElse("");
    }

    /** Hashes the bytes after a Zen package's header, which a legacy package keeps in its {@code .uexp}. */
    private static Stream<String> exportDataHash(Candidate candidate) throws PakfsException {
        BuildFile file = candidate.header().orElse(null);
        try (CookedPackage cooked = file == null || file.size() > MAX_EXPORT_BYTES
                ? null
                : file.openPackage(null).orElse(null)) {
            // All export data ends in the same four-byte tag, which alone proves nothing.
            return cooked != null
                            && cooked.header() instanceof ZenHeader
                            && cooked.exportData().size() > Integer.BYTES
                    ? Stream.of(HexFormat.of().formatHex(ChunkHash.BLAKE3.of(cooked.exportData())))
                    : Stream.empty();
        }
    }

    /** Pairs a removed and an added package that share a trait which no other has. Equal plain files pair in any way. */
    private void pairBy(Traits traits) throws PakfsException {
        if (removed.isEmpty() || added.isEmpty()) {
            return;
        }
        Map<Long, List<Candidate>> old = byTrait(removed, traits);
        byTrait(added, traits).forEach((trait, current) -> {
            List<Candidate> earlier = old.getOrDefault(trait, List.of());
            boolean certain =
                    suffix(current.get(0).files.get(0)).isEmpty() || (current.size() == 1 && earlier.size() == 1);
            for (int i = 0; certain && i < Math.min(current.size(), earlier.size()); i++) {
                pair(earlier.get(i), current.get(i));
            }
        });
    }

    /** Keys are the traits' hashes, which take less memory. A collision could only mislabel a change. */
    private Map<Long, List<Candidate>> byTrait(List<Candidate> candidates, Traits traits) throws PakfsException {
        List<long[]> all = TaskPool.map(
                candidates,
                threads,
                candidate -> candidate.paired
                        ? new long[0]
                        : traits.of(candidate).mapToLong(CityHash::id).toArray());
        Map<Long, List<Candidate>> byTrait = new TreeMap<>();
        for (int i = 0; i < all.size(); i++) {
            for (long trait : all.get(i)) {
                byTrait.computeIfAbsent(trait, unused -> new ArrayList<>(1)).add(candidates.get(i));
            }
        }
        return byTrait;
    }

    private void pairByImporters() throws PakfsException {
        Map<Long, Candidate> old = unpairedByPackageId(removed);
        Map<Long, Candidate> current = unpairedByPackageId(added);
        List<Change> edits = old.isEmpty() || current.isEmpty() ? List.of() : editedHeaders;
        List<List<Candidate>> lost = TaskPool.map(edits, threads, edit -> importsAmong(old, edit.oldFile()));
        List<List<Candidate>> gained = TaskPool.map(edits, threads, edit -> importsAmong(current, edit.file()));
        for (int i = 0; i < edits.size(); i++) {
            if (lost.get(i).size() == 1 && gained.get(i).size() == 1) {
                pair(lost.get(i).get(0), gained.get(i).get(0));
            }
        }
    }

    private static Map<Long, Candidate> unpairedByPackageId(List<Candidate> candidates) {
        Map<Long, Candidate> byId = new HashMap<>();
        candidates.forEach(candidate -> candidate
                .header()
                .filter(file -> !candidate.paired)
                .ifPresent(file -> byId.put(file.packageId(), candidate)));
        return byId;
    }

    private void pair(Candidate before, Candidate after) {
        if (before.paired || after.paired) {
            return;
        }
        before.paired = true;
        after.paired = true;
        Map<String, BuildFile> old = new TreeMap<>();
        before.files.forEach(file -> old.put(suffix(file), file));
        for (BuildFile file : after.files) {
            BuildFile earlier = old.remove(suffix(file));
            changes.add(new Change(earlier == null ? Change.Kind.ADDED : Change.Kind.RENAMED, earlier, file));
        }
        old.values().forEach(file -> changes.add(new Change(Change.Kind.REMOVED, file, null)));
    }

    private void findImporters() throws PakfsException {
        Map<Long, Change> renamed = new HashMap<>();
        changes.stream()
                .filter(change ->
                        change.kind() == Change.Kind.RENAMED && change.file().isPackageHeader())
                .forEach(change -> renamed.put(change.file().packageId(), change));
        List<Change> edits = renamed.isEmpty() ? List.of() : editedHeaders;
        Iterator<List<Change>> imported = TaskPool.map(edits, threads, edit -> importsAmong(renamed, edit.file()))
                .iterator();
        Map<Change, List<String>> importers = new HashMap<>();
        for (Change edit : edits) {
            String name = edit.packageName().orElseThrow();
            imported.next()
                    .forEach(change -> importers
                            .computeIfAbsent(change, unused -> new ArrayList<>())
                            .add(name));
        }
        importers.forEach((change, names) -> change.importers = names);
    }

    /** The map's values for the packages that a package imports. */
    private static <T> List<T> importsAmong(Map<Long, T> byPackageId, BuildFile importer) {
        return imports(importer)
                .distinct()
                .mapToObj(byPackageId::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Empty if the imports cannot be read: they only explain a diff, and must not fail it. */
    private static LongStream imports(BuildFile file) {
        try {
            Optional<StoreEntry> listed = file.inventory().headers().entry(file.layer(), file.packageId(), false);
            if (listed.isPresent() || !file.hasData()) {
                return Arrays.stream(listed.map(StoreEntry::imports).orElse(new long[0]));
            }
            try (Content content = file.open()) {
                List<PackageHeader.ImportedPackage> own =
                        PackageHeader.read(content, file.path()).importedPackages();
                return own == null ? LongStream.empty() : own.stream().mapToLong(PackageHeader.ImportedPackage::id);
            }
        } catch (PakfsException e) {
            return LongStream.empty();
        }
    }
}
