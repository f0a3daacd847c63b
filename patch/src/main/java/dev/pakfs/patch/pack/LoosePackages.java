package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.BuildEngine;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.patch.convert.ConvertedPackages;
import dev.pakfs.patch.convert.TargetLayout;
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
                "it is part of a legacy package, which the engine cannot load from IoStore and which cannot be converted",
                "Put its .uasset and .uexp side by side, write a .pak, or cook for IoStore");
    }

    HeaderRow headerRow(BuildFile file) throws PakfsException {
        ZenHeader header;
        try (Content content = file.open()) {
            if (!(PackageHeader.read(content, file.path()) instanceof ZenHeader zen)) {
                throw legacyRefusal(file);
            }
            header = zen;
        }
        checkFamily(file, header);
        boolean hasId = file.entry().isChunk() || file.isNameless();
        ChunkId id = hasId ? requireNonNull(file.chunkId()) : idOf(file, header.name());
        Optional<StoreEntry> known = knownEntry(id);
        long[] imports = file.layer().container() instanceof ConvertedPackages converted
                ? converted.importedIds(file.entry().index())
                : switch (header.layout()) {
                    case UE4_26 -> ue4Imports(header, known);
                    case UE5_0, UE5_2 -> importsFromBase(file, header, known);
                    default -> ownImports(header);
                };
        StoreEntry entry = known.orElse(StoreEntry.of(0, imports));
        return new HeaderRow(
                id,
                header.name(),
                entry.edited(
                        file.size(),
                        header.exports().size(),
                        header.dependencies().bundles().size(),
                        imports));
    }

    Optional<StoreEntry> knownEntry(ChunkId id) throws PakfsException {
        Optional<StoreEntry> entry = Optional.empty();
        for (int i = 0; i < builds.size() && entry.isEmpty(); i++) {
            entry = builds.get(i).headers().entry(id.id(), form.types().isOptionalSegment(id));
        }
        return entry;
    }

    /** Refuses a package that neither the container header nor the build's own packages could go with. */
    private void checkFamily(BuildFile file, ZenHeader header) throws PakfsException {
        String family = TargetLayout.familyOf(form.version());
        if (!header.layout().family().equals(family)
                && BuildEngine.of(builds.get(builds.size() - 1).tree().layers())
                        .filter(engine -> engine.zen() && engine.misfit(header).isEmpty())
                        .isEmpty()) {
            throw TargetLayout.misfit(file, header.layout().releases(), family);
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
    private long[] importsFromBase(BuildFile file, ZenHeader header, Optional<StoreEntry> known) throws PakfsException {
        int count = header.dependencies().packageCount();
        if (count == 0) {
            return new long[0];
        }
        long[] imports = known.orElseThrow(() -> file.refusal(
                        "a package of UE 5.0 to 5.2 does not say which " + count
                                + " packages it imports, and no base lists it",
                        "Name a build that has it with --base, or pack the cooked containers"))
                .imports();
        boolean same = imports.length == count;
        Map<Integer, Optional<Set<Long>>> exports = new HashMap<>();
        for (PackageHeader.Import row : header.imports()) {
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
        return Optional.ofNullable(headersById().get(id))
                .flatMap(BuildFile::packageHeader)
                .map(header -> header.exports().stream()
                        .map(PackageHeader.Export::hash)
                        .collect(Collectors.toSet()));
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
