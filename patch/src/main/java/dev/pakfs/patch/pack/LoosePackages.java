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

    /** What the container header needs of a package. {@code name} may be empty unless the package is localized. */
    record HeaderRow(ChunkId id, String name, StoreEntry entry) {}

    LoosePackages(List<Inventory> builds, ContainerHeader.Form form) {
        this.builds = builds;
        this.form = form;
    }

    static PakfsException legacyRefusal(BuildFile file) {
        return file.refusal(
                "it is part of a legacy package, which the engine cannot load from IoStore",
                "Write a .pak, or cook for IoStore");
    }

    HeaderRow headerRow(BuildFile file) throws PakfsException {
        ZenSummary summary;
        try (Content content = file.open()) {
            summary = ZenSummary.read(content, file.path()).orElseThrow(() -> legacyRefusal(file));
        }
        checkGeneration(file, summary.generation());
        PackageHeader header = summary.header();
        boolean hasId = file.entry().isChunk() || file.isNameless();
        ChunkId id = hasId ? requireNonNull(file.chunkId()) : idOf(file, header.name());
        Optional<StoreEntry> known = knownEntry(id);
        long[] imports = switch (summary.generation()) {
            case UE4 -> ue4Imports(header, known);
            case UE5_0 -> importsFromBase(file, summary, known);
            case UE5_3, UE5_6 -> ownImports(header);
        };
        StoreEntry entry = known.orElse(StoreEntry.of(0, imports));
        return new HeaderRow(
                id, header.name(), entry.edited(file.size(), header.exports().size(), summary.bundleCount(), imports));
    }

    Optional<StoreEntry> knownEntry(ChunkId id) throws PakfsException {
        Optional<StoreEntry> entry = Optional.empty();
        for (int i = 0; i < builds.size() && entry.isEmpty(); i++) {
            entry = builds.get(i).headers().entry(id.id(), form.types().isOptionalSegment(id));
        }
        return entry;
    }

    void checkGeneration(BuildFile file, ZenSummary.Generation generation) throws PakfsException {
        ZenSummary.Generation wanted = ZenSummary.Generation.listedIn(form.version());
        if (generation != wanted) {
            throw file.refusal(
                    "it was cooked for " + generation + ", and the container is for " + wanted,
                    "Pack it for the engine that cooked it, or cook it again");
        }
    }

    /** Refuses a file that was copied or renamed: the package in it keeps its name, so the game would never find it. */
    private ChunkId idOf(BuildFile file, String name) throws PakfsException {
        PackageFile part = PackageFile.of(file.path()).orElseThrow();
        String byPath = PackageNames.of(file.path()).orElse("");
        int root = byPath.indexOf('/', 1);
        // A plugin's root need not be its folder's name, and outside Content only the file's name tells anything.
        String end = byPath.isEmpty()
                ? "/" + part.stem().substring(part.stem().lastIndexOf('/') + 1)
                : byPath.substring(root);
        boolean hasFixedRoot = byPath.startsWith("/Game/") || byPath.startsWith("/Engine/");
        boolean fits = hasFixedRoot
                ? Names.fold(name).equals(Names.fold(byPath))
                : Names.fold(name).endsWith(Names.fold(end));
        if (!fits && !isKnownAs(file, CityHash.id(name))) {
            throw file.refusal(
                    "it holds the package " + name + ", which does not belong at this path",
                    "Move the file back, or rename the asset in the editor and cook it again");
        }
        return form.types().idOf(CityHash.id(name), part.suffix());
    }

    private boolean isKnownAs(BuildFile file, long id) {
        return builds.stream()
                .map(build -> build.find(file.path()))
                .anyMatch(other -> other != null
                        && other.chunkId() != null
                        && other.chunkId().id() == id);
    }

    private static long[] ownImports(PackageHeader header) {
        return requireNonNull(header.importedPackages()).stream()
                .mapToLong(PackageHeader.ImportedPackage::id)
                .toArray();
    }

    /** Prefers the base's list, since a UE4 file also lists each culture's variant of an import, without a name. */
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

    /** A package of UE 5.0 to 5.2 holds only the number of its imported packages, and the hashes of their objects. */
    private long[] importsFromBase(BuildFile file, ZenSummary summary, Optional<StoreEntry> known)
            throws PakfsException {
        if (summary.importCount() == 0) {
            return new long[0];
        }
        long[] imports = known.orElseThrow(() -> file.refusal(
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
            throw file.refusal(
                    "it imports other packages than it does in the base, and a package of UE 5.0 to 5.2 does not say which",
                    "Pack the cooked containers instead");
        }
        return imports;
    }

    /** The hashes of a package's exports. Empty if the package cannot be read. */
    private Optional<Set<Long>> exportsOf(long id) {
        BuildFile file = headersById().get(id);
        try (Content content = file == null ? null : file.open()) {
            return file == null || content == null
                    ? Optional.empty()
                    : Optional.of(PackageHeader.read(content, file.path()).exports().stream()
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
                for (BuildFile file : build.files()) {
                    if (file.hasData() && file.isPackageHeader()) {
                        headersById.putIfAbsent(file.packageId(), file);
                    }
                }
            }
        }
        return headersById;
    }
}
