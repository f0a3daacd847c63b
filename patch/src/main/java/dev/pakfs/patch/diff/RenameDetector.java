package dev.pakfs.patch.diff;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenSummary;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.FileHashes;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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

    // The files that are not paired yet, by their package key.
    private final Map<String, List<BuildFile>> removed;
    private final Map<String, List<BuildFile>> added;
    private final List<Change> editedHeaders;
    private final int threads;
    private final List<Change> changes = new ArrayList<>();

    /** {@code edits} are the files that changed in place. */
    RenameDetector(List<BuildFile> removed, List<BuildFile> added, List<Change> edits, FileHashes hashes, int threads)
            throws PakfsException {
        this.removed = byPackage(removed);
        this.added = byPackage(added);
        this.editedHeaders =
                edits.stream().filter(edit -> edit.file().isPackageHeader()).toList();
        this.threads = threads;
        Set<Long> sharedSizes = removed.stream().map(BuildFile::size).collect(Collectors.toCollection(HashSet::new));
        sharedSizes.retainAll(added.stream().map(BuildFile::size).collect(Collectors.toSet()));
        Predicate<BuildFile> mayBeEqual = file -> file.size() > 0 && sharedSizes.contains(file.size());
        hashes.fill(Stream.concat(removed.stream(), added.stream())
                .filter(mayBeEqual)
                .map(BuildFile::entry));
        pairBy(files -> files.stream()
                .filter(mayBeEqual)
                .map(file -> suffix(file) + " " + HexFormat.of().formatHex(hashes.of(file.entry())))
                .toList());
        pairBy(RenameDetector::exportDataHash);
        pairBy(files ->
                header(files)
                        .map(BuildFile::path)
                        .map(path -> Names.fold(path.substring(path.lastIndexOf('/') + 1)))
                        .stream()
                        .toList());
        pairByImporters();
        this.removed.values().stream()
                .flatMap(List::stream)
                .forEach(file -> changes.add(new Change(Change.Kind.REMOVED, file, null)));
        this.added.values().stream()
                .flatMap(List::stream)
                .forEach(file -> changes.add(new Change(Change.Kind.ADDED, null, file)));
        findImporters();
    }

    /** The renamed, removed and added files. */
    List<Change> changes() {
        return changes;
    }

    private static Map<String, List<BuildFile>> byPackage(List<BuildFile> files) {
        return files.stream().collect(Collectors.groupingBy(BuildFile::packageKey, TreeMap::new, Collectors.toList()));
    }

    /** Empty for a file of no package. */
    private static String suffix(BuildFile file) {
        return PackageFile.of(file.path()).map(PackageFile::suffix).orElse("");
    }

    private static Optional<BuildFile> header(List<BuildFile> files) {
        return files.stream().filter(BuildFile::isPackageHeader).findFirst();
    }

    /** Hashes the bytes after a Zen package's header, which a legacy package keeps in its {@code .uexp}. */
    private static List<String> exportDataHash(List<BuildFile> files) throws PakfsException {
        BuildFile file = header(files).orElse(null);
        if (file == null
                || file.size() > MAX_EXPORT_BYTES
                || file.zenGeneration().isEmpty()) {
            return List.of();
        }
        try (Content content = file.open()) {
            long start = ZenSummary.headerSize(content);
            // All export data ends in the same four-byte tag, which alone proves nothing.
            return file.size() - start <= Integer.BYTES
                    ? List.of()
                    : List.of(HexFormat.of().formatHex(ChunkHash.BLAKE3.of(content.range(start, file.size() - start))));
        }
    }

    /** Pairs a removed and an added package that share a trait which no other has. Equal plain files pair in any way. */
    private void pairBy(TaskPool.Mapping<List<BuildFile>, List<String>, PakfsException> traits) throws PakfsException {
        if (removed.isEmpty() || added.isEmpty()) {
            return;
        }
        Map<String, List<String>> old = keysByTrait(removed, traits);
        keysByTrait(added, traits).forEach((trait, newKeys) -> {
            List<String> oldKeys = old.getOrDefault(trait, List.of());
            boolean isPlainFile = trait.startsWith(" ");
            boolean certain = isPlainFile || (newKeys.size() == 1 && oldKeys.size() == 1);
            for (int i = 0; certain && i < Math.min(newKeys.size(), oldKeys.size()); i++) {
                pair(oldKeys.get(i), newKeys.get(i));
            }
        });
    }

    private Map<String, List<String>> keysByTrait(
            Map<String, List<BuildFile>> packages,
            TaskPool.Mapping<List<BuildFile>, List<String>, PakfsException> traits)
            throws PakfsException {
        Iterator<List<String>> all =
                TaskPool.map(List.copyOf(packages.values()), threads, traits).iterator();
        Map<String, List<String>> keys = new TreeMap<>();
        for (String key : packages.keySet()) {
            all.next()
                    .forEach(trait -> keys.computeIfAbsent(trait, unused -> new ArrayList<>(1))
                            .add(key));
        }
        return keys;
    }

    private void pairByImporters() throws PakfsException {
        Map<Long, String> oldKeys = keysByPackageId(removed);
        Map<Long, String> newKeys = keysByPackageId(added);
        if (oldKeys.isEmpty() || newKeys.isEmpty()) {
            return;
        }
        List<List<String>> lost = TaskPool.map(editedHeaders, threads, edit -> importsAmong(oldKeys, edit.oldFile()));
        List<List<String>> gained = TaskPool.map(editedHeaders, threads, edit -> importsAmong(newKeys, edit.file()));
        for (int i = 0; i < editedHeaders.size(); i++) {
            if (lost.get(i).size() == 1 && gained.get(i).size() == 1) {
                pair(lost.get(i).get(0), gained.get(i).get(0));
            }
        }
    }

    private static Map<Long, String> keysByPackageId(Map<String, List<BuildFile>> packages) {
        Map<Long, String> keys = new HashMap<>();
        packages.forEach((key, files) -> header(files).ifPresent(file -> keys.put(file.packageId(), key)));
        return keys;
    }

    private void pair(String oldKey, String newKey) {
        if (!removed.containsKey(oldKey) || !added.containsKey(newKey)) {
            return;
        }
        Map<String, BuildFile> old = new TreeMap<>();
        requireNonNull(removed.remove(oldKey)).forEach(file -> old.put(suffix(file), file));
        for (BuildFile file : requireNonNull(added.remove(newKey))) {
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
        for (Change edit : edits) {
            imported.next()
                    .forEach(change -> change.importers.add(edit.packageName().orElseThrow()));
        }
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
