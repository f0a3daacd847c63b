package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.Localization;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenImport;
import dev.pakfs.asset.header.ZenLayout;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Makes the Zen import map for a legacy import table: the same rows, with hashes in place of names. */
final class ZenImports {
    // What retoc writes for an import whose target it did not have.
    private static final String LOST_PACKAGE = "/Engine/UnknownPackage";

    private final boolean ue4;
    private final List<String> packages;
    private final List<Long> hashes = new ArrayList<>();
    private final List<ZenImport> rows = new ArrayList<>();
    private final List<Integer> packageRows = new ArrayList<>();

    ZenImports(CookedPackage legacy, ZenLayout layout, ScriptObjects scripts, Consumer<String> warnings)
            throws PakfsException {
        this.ue4 = layout == ZenLayout.UE4_26;
        PackageHeader header = legacy.header();
        List<List<String>> chains =
                header.imports().stream().map(row -> header.chain(row.target())).toList();
        // Native Verse packages lie outside /Script.
        Predicate<String> isNative = name -> ScriptObjects.isScript(name)
                || scripts.row(ObjectRef.script(List.of(name)).hash()) != null;
        Map<Long, String> byId = ue4 ? new LinkedHashMap<>() : new TreeMap<>(Long::compareUnsigned);
        chains.stream()
                .filter(chain -> chain.size() == 1)
                .map(chain -> chain.get(0))
                .filter(name -> !isNative.test(name) && !name.equalsIgnoreCase(Markers.NO_PACKAGE))
                .forEach(name -> byId.putIfAbsent(Markers.packageId(name), name));
        packages = List.copyOf(byId.values());
        Map<Long, Integer> places = new HashMap<>();
        byId.keySet().forEach(id -> places.put(id, places.size()));
        for (List<String> chain : chains) {
            int place = places.getOrDefault(Markers.packageId(chain.get(0)), -1);
            packageRows.add(place);
            if (isNative.test(chain.get(0))) {
                rows.add(new ZenImport(script(chain, scripts, warnings)));
            } else if (chain.size() == 1) {
                rows.add(new ZenImport(ObjectRef.NULL));
            } else if (place < 0 && !ue4) {
                throw Refusals.of(
                        legacy,
                        "its import " + String.join(".", chain) + " lies in no imported package",
                        "Give that import its package as its outer");
            } else {
                rows.add(new ZenImport(object(chain, place)));
            }
        }
        if (places.containsKey(CityHash.id(LOST_PACKAGE))) {
            warnings.accept("it imports from " + LOST_PACKAGE + ", which another converter wrote for a target that it"
                    + " lacked. That reference is lost. Take the package from the game with --view legacy instead.");
        }
    }

    /** The names of the imported packages: in UE5 sorted by id, and in UE4 as the table has them. */
    List<String> packages() {
        return packages;
    }

    long[] packageIds() {
        return packages.stream().mapToLong(Markers::packageId).toArray();
    }

    /** The place among the {@link #packages} of the one that a row names or lies in; -1 for a native one. */
    int packageOf(int row) {
        return packageRows.get(row);
    }

    List<Long> hashes() {
        return hashes;
    }

    List<ZenImport> rows() {
        return rows;
    }

    /** The Zen form of a reference in the legacy header. */
    ObjectRef zenRef(ObjectRef legacy) {
        return legacy.kind() == ObjectRef.Kind.IMPORT ? rows.get(legacy.index()).target() : legacy;
    }

    private static ObjectRef script(List<String> chain, ScriptObjects scripts, Consumer<String> warnings) {
        OptionalLong marked = Markers.numberIn(Markers.SCRIPT, ObjectName.last(chain));
        ObjectRef ref = marked.isPresent() ? ObjectRef.script(marked.getAsLong()) : ObjectRef.script(chain);
        if (marked.isEmpty() && !scripts.isEmpty() && scripts.row(ref.hash()) == null) {
            warnings.accept(
                    "it imports " + String.join(".", chain) + ", which is not among the game's native objects.");
        }
        return ref;
    }

    private ObjectRef object(List<String> chain, int place) {
        OptionalLong marked = Markers.numberIn(Markers.OBJECT, ObjectName.last(chain));
        List<String> inside = chain.subList(1, chain.size());
        if (ue4) {
            return marked.isPresent()
                    ? ObjectRef.anyExport(marked.getAsLong())
                    : ObjectRef.anyExport(ObjectName.join(List.of(Localization.sourceOf(chain.get(0))), inside));
        }
        long hash = marked.orElseGet(() -> ObjectRef.hashOf(inside));
        hashes.add(hash);
        return new ObjectRef(ObjectRef.Kind.PACKAGE_EXPORT, place, hash, hashes.size() - 1);
    }
}
