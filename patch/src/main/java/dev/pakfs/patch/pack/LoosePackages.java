package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenSummary;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out the id and the store entry of a package from its own file, and from the base what the file does not hold. */
final class LoosePackages {
    private final List<Inventory> builds;
    private final ContainerHeader.Form form;
    private @Nullable Map<Long, BuildFile> headersById;

    /** {@code name} may be empty if the package is not a localized one. */
    record Listed(ChunkId id, String name, StoreEntry entry) {}

    LoosePackages(List<Inventory> builds, ContainerHeader.Form form) {
        this.builds = builds;
        this.form = form;
    }

    static PakfsException legacy(BuildFile item) {
        return item.refusal(
                "it is part of a legacy package, which the engine cannot load from IoStore",
                "Write a .pak, or cook for IoStore");
    }

    Listed list(BuildFile item) throws PakfsException {
        ZenSummary summary;
        try (Content content = item.open()) {
            summary = ZenSummary.read(content, item.path).orElseThrow(() -> legacy(item));
        }
        checkGeneration(item, summary.generation());
        PackageHeader header = summary.header();
        boolean hasId = item.part.isIoStore() || item.isNameless();
        ChunkId id = hasId ? requireNonNull(item.chunkId) : idOf(item, header.name());
        Optional<StoreEntry> known = known(id);
        long[] imports = switch (summary.generation()) {
            case UE4 -> ue4Imports(header, known);
            case UE5_0 -> borrowedImports(item, summary, known);
            case UE5_3, UE5_6 -> ownImports(header);
        };
        StoreEntry entry = known.orElse(StoreEntry.of(0, imports));
        return new Listed(
                id, header.name(), entry.edited(item.size, header.exports().size(), summary.bundleCount(), imports));
    }

    Optional<StoreEntry> known(ChunkId id) throws PakfsException {
        Optional<StoreEntry> entry = Optional.empty();
        for (int i = 0; i < builds.size() && entry.isEmpty(); i++) {
            entry = builds.get(i).storeEntry(id.id(), form.types().isOptionalSegment(id));
        }
        return entry;
    }

    void checkGeneration(BuildFile item, ZenSummary.Generation generation) throws PakfsException {
        ZenSummary.Generation wanted = ZenSummary.Generation.listedIn(form.version());
        if (generation != wanted) {
            throw item.refusal(
                    "it was cooked for " + generation + ", and the container is for " + wanted,
                    "Pack it for the engine that cooked it, or cook it again");
        }
    }

    /** Copying or renaming a file does not rename the package, and the game would never find it. */
    private ChunkId idOf(BuildFile item, String name) throws PakfsException {
        PackageFile file = PackageFile.of(item.path).orElseThrow();
        String byPath = PackageNames.of(item.path).orElse("");
        int root = byPath.indexOf('/', 1);
        // A plugin's root need not be its folder's name, and outside Content only the file's name tells anything.
        String end = byPath.isEmpty()
                ? "/" + file.stem().substring(file.stem().lastIndexOf('/') + 1)
                : byPath.substring(root);
        boolean hasFixedRoot = byPath.startsWith("/Game/") || byPath.startsWith("/Engine/");
        boolean fits = hasFixedRoot
                ? Names.fold(name).equals(Names.fold(byPath))
                : Names.fold(name).endsWith(Names.fold(end));
        if (!fits && !isKnownAs(item, CityHash.id(name))) {
            throw item.refusal(
                    "it holds the package " + name + ", which does not belong at this path",
                    "Move the file back, or rename the asset in the editor and cook it again");
        }
        return form.types().idOf(CityHash.id(name), file.suffix());
    }

    private boolean isKnownAs(BuildFile item, long id) {
        return builds.stream()
                .map(build -> build.find(item.path))
                .anyMatch(other -> other != null && other.chunkId != null && other.chunkId.id() == id);
    }

    private static long[] ownImports(PackageHeader header) {
        return requireNonNull(header.importedPackages()).stream()
                .mapToLong(PackageHeader.ImportedPackage::id)
                .toArray();
    }

    /** The graph data also lists every culture's variant, which have no name in the file. The base's list does not. */
    private static long[] ue4Imports(PackageHeader header, Optional<StoreEntry> known) {
        long[] own = ownImports(header);
        long[] base = known.map(StoreEntry::imports).orElse(own);
        Set<Long> inBase = Arrays.stream(base).boxed().collect(Collectors.toSet());
        boolean unchanged =
                Arrays.stream(own).boxed().collect(Collectors.toSet()).containsAll(inBase)
                        && requireNonNull(header.importedPackages()).stream()
                                .allMatch(imported -> imported.name().isEmpty() || inBase.contains(imported.id()));
        return unchanged ? base : own;
    }

    /** The file has only their number, and the hashes of the objects that it takes from each. */
    private long[] borrowedImports(BuildFile item, ZenSummary summary, Optional<StoreEntry> known)
            throws PakfsException {
        if (summary.importCount() == 0) {
            return new long[0];
        }
        long[] imports = known.orElseThrow(() -> item.refusal(
                        "a package of UE 5.0 to 5.2 does not say which " + summary.importCount()
                                + " packages it imports, and no base lists it",
                        "Name a build that has it with --base, or pack the cooked containers"))
                .imports();
        boolean same = imports.length == summary.importCount();
        Map<Integer, Optional<Set<Long>>> exports = new HashMap<>();
        for (PackageHeader.Import row : summary.header().imports()) {
            ObjectRef target = row.target();
            if (same && target.kind() == ObjectRef.Kind.PACKAGE_EXPORT) {
                same = target.index() < imports.length
                        && exports.computeIfAbsent(target.index(), index -> exportsOf(imports[index]))
                                .map(hashes -> hashes.contains(target.hash()))
                                .orElse(true);
            }
        }
        if (!same) {
            throw item.refusal(
                    "it imports other packages than it does in the base, and a package of UE 5.0 to 5.2 does not say which",
                    "Pack the cooked containers instead");
        }
        return imports;
    }

    /** Empty if the package is not at hand. */
    private Optional<Set<Long>> exportsOf(long id) {
        BuildFile item = headersById().get(id);
        try (Content content = item == null ? null : item.open()) {
            return item == null || content == null
                    ? Optional.empty()
                    : Optional.of(PackageHeader.read(content, item.path).exports().stream()
                            .map(PackageHeader.Export::hash)
                            .collect(Collectors.toSet()));
        } catch (PakfsException e) {
            return Optional.empty();
        }
    }

    private synchronized Map<Long, BuildFile> headersById() {
        if (headersById == null) {
            headersById = new HashMap<>();
            for (Inventory build : builds) {
                for (BuildFile item : build.items()) {
                    if (item.hasData() && item.isPackageHeader()) {
                        headersById.putIfAbsent(item.packageId(), item);
                    }
                }
            }
        }
        return headersById;
    }
}
