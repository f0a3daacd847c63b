package dev.pakfs.asset.convert;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenLayout;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds the names and classes of a Zen package's imports in the rest of the build. */
final class ImportNames {
    private final ZenHeader header;
    private final PackageLookup lookup;
    private final ScriptObjects scripts;
    private final Map<Long, Optional<Target>> targets = new HashMap<>();

    /** A package that is imported from, with the row of each of its public exports by hash. */
    private record Target(String name, PackageHeader header, Map<Long, Integer> rows) {}

    /** An export of another package. */
    private record Found(Target target, int row) {
        List<String> chain() {
            return ObjectName.join(List.of(target.name), target.header.chain(ObjectRef.export(row)));
        }
    }

    ImportNames(ZenHeader header, PackageLookup lookup) throws PakfsException {
        this.header = header;
        this.lookup = lookup;
        this.scripts = lookup.scriptObjects();
    }

    /**
     * The packages that a header imports from, in the order that its imports count on. A name that nothing knows is a
     * marker. Empty if only a container header could tell, and the build has none for it.
     */
    Optional<List<String>> packagesOf(PackageHeader importer, String importerName) {
        List<PackageHeader.ImportedPackage> own = importer.importedPackages();
        if (!(importer instanceof ZenHeader zen) || zen.layout().isAtLeast(ZenLayout.UE5_3)) {
            return Optional.of(requireNonNull(own).stream()
                    .map(PackageHeader.ImportedPackage::name)
                    .toList());
        }
        Map<Long, String> known = new HashMap<>();
        zen.names().stream().filter(name -> name.startsWith("/")).forEach(name -> known.put(CityHash.id(name), name));
        Function<Long, Optional<String>> nameOf =
                id -> Optional.ofNullable(known.get(id)).or(() -> lookup.name(id));
        Optional<long[]> ids = lookup.listedImports(CityHash.id(importerName));
        if (own == null) {
            int count = zen.dependencies().packageCount();
            ids = count == 0 ? Optional.of(new long[0]) : ids.filter(listed -> listed.length == count);
        } else if (ids.isEmpty()) {
            // The graph data of UE4 also lists every culture's variant of an import. Those have no name and no row.
            long rows = zen.imports().stream()
                    .filter(row -> row.target().kind() == ObjectRef.Kind.NULL)
                    .count();
            ids = Optional.of(own.stream()
                    .filter(imported -> own.size() <= rows || known.containsKey(imported.id()))
                    .mapToLong(PackageHeader.ImportedPackage::id)
                    .toArray());
        }
        return ids.map(listed -> Arrays.stream(listed)
                .mapToObj(id -> nameOf.apply(id).orElse(Markers.of(Markers.PACKAGE, id)))
                .toList());
    }

    /** The names of those references whose targets are in the build, or can be guessed. */
    Map<ObjectRef, ObjectName> of(Collection<ObjectRef> refs, List<String> packages) {
        Map<ObjectRef, ObjectName> names = new HashMap<>();
        for (ObjectRef ref : refs) {
            Optional<ObjectName> name = ref.kind() == ObjectRef.Kind.SCRIPT
                    ? ObjectName.ofScript(scripts, ref.hash())
                    : find(ref, packages).map(found -> new ObjectName(found.chain(), classOf(found)));
            name.ifPresent(found -> names.put(ref, found));
        }
        new NameGuesser(header, names).guess(refs, packages);
        return names;
    }

    private Optional<Found> find(ObjectRef ref, List<String> packages) {
        for (String name : Linker.candidates(ref, packages)) {
            Target target = targets.computeIfAbsent(Markers.packageId(name), id -> open(id, name))
                    .orElse(null);
            Integer row = target == null ? null : target.rows.get(ref.hash());
            if (target != null && row != null) {
                return Optional.of(new Found(target, row));
            }
        }
        return Optional.empty();
    }

    private Optional<Target> open(long id, String name) {
        return lookup.header(id).map(found -> {
            Map<Long, Integer> rows = new HashMap<>();
            for (int row = 0; row < found.exports().size(); row++) {
                rows.putIfAbsent(found.exportHash(row), row);
            }
            return new Target(name, found, rows);
        });
    }

    /** An export's class is a reference in its own package, which may lead to a third. */
    private List<String> classOf(Found export) {
        Target home = export.target;
        ObjectRef type = home.header.exports().get(export.row).type();
        return switch (type.kind()) {
            case NULL -> ObjectName.coreClass("Class");
            case SCRIPT -> scripts.chain(type.hash());
            case EXPORT -> new Found(home, type.index()).chain();
            case IMPORT -> home.header.chain(type);
            case PACKAGE_EXPORT, ANY_EXPORT ->
                packagesOf(home.header, home.name)
                        .flatMap(packages -> find(type, packages))
                        .map(Found::chain)
                        .orElse(List.of());
        };
    }
}
