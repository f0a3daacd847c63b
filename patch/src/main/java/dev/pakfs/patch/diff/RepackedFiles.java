package dev.pakfs.patch.diff;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.FileHashes;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files whose content is unchanged but whose packing is not: recompressed, moved, or needlessly in a patch. */
final class RepackedFiles {
    private final boolean partial;
    private final Set<BuildFile> needless;
    private final Map<Layer, String> oldNames;
    private final Map<Layer, String> newNames;

    private RepackedFiles(Comparison comparison) throws PakfsException {
        partial = comparison.isPartial();
        needless = needlessInPatches(comparison.after(), comparison.hashes());
        oldNames = containerNames(comparison.before());
        newNames = containerNames(comparison.after());
    }

    static List<Change> in(Comparison comparison) throws PakfsException {
        var files = new RepackedFiles(comparison);
        return TaskPool.map(comparison.unchanged(), comparison.context().threads(), files::changeOf).stream()
                .filter(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }

    private Optional<Change> changeOf(Comparison.FilePair pair) {
        Entry old = pair.before().entry();
        Entry current = pair.after().entry();
        String from = oldNames.get(old.layer());
        String to = newNames.get(current.layer());
        boolean packed = from != null && to != null;
        if (partial || (!needless.isEmpty() && needless.contains(pair.after()))) {
            return Optional.of(new Change(Change.Kind.IDENTICAL, pair.before(), pair.after()));
        } else if (packed
                && (old.storedSize() != current.storedSize()
                        || !old.codec().name().equals(current.codec().name()))) {
            return Optional.of(new Change(Change.Kind.RECOMPRESSED, pair.before(), pair.after()));
        } else if (packed
                && !Objects.equals(from, to)
                // A container that has only been given another name moves nothing.
                && (oldNames.containsValue(to) || newNames.containsValue(from))) {
            return Optional.of(new Change(Change.Kind.MOVED, pair.before(), pair.after()));
        }
        return Optional.empty();
    }

    /** For each container, a name that the same container has in another build too. */
    private static Map<Layer, String> containerNames(Inventory build) {
        Map<Layer, String> names = new HashMap<>();
        build.tree().layers().stream()
                .filter(layer -> !Layers.isLoose(layer))
                .forEach(layer -> names.put(
                        layer,
                        Names.fold(Layers.stem(layer)) + " " + layer.container().addressing()));
        return names;
    }

    /** The files of a build's patches that equal what they override, unless another file of their package does not. */
    private static Set<BuildFile> needlessInPatches(Inventory build, FileHashes hashes) throws PakfsException {
        Map<BuildFile, Entry> overridden = new LinkedHashMap<>();
        Set<String> neededPackages = new HashSet<>();
        for (BuildFile file : build.files()) {
            if (Layers.isPatch(file.layer())) {
                file.overridden()
                        .findFirst()
                        .filter(below -> below.size() == file.size())
                        .ifPresentOrElse(
                                below -> overridden.put(file, below), () -> neededPackages.add(file.packageKey()));
            }
        }
        hashes.fill(Stream.concat(overridden.keySet().stream().map(BuildFile::entry), overridden.values().stream()));
        overridden.forEach((file, below) -> {
            if (!hashes.haveSameContent(file.entry(), below)) {
                neededPackages.add(file.packageKey());
            }
        });
        return overridden.keySet().stream()
                .filter(file -> !neededPackages.contains(file.packageKey()))
                .collect(Collectors.toSet());
    }
}
