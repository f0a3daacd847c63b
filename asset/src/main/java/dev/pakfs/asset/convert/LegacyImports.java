package dev.pakfs.asset.convert;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.header.LegacyImport;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.NameRef;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenExport;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Makes the legacy import table for a Zen import map. Each row keeps its place, and what is lacking is appended. */
final class LegacyImports {
    private final ZenHeader header;
    private final List<ObjectName> rows = new ArrayList<>();
    private final Map<ObjectRef, Integer> rowsByRef = new HashMap<>();
    private final Map<String, Integer> rowsByPath = new HashMap<>();
    private final List<String> markers = new ArrayList<>();

    LegacyImports(ZenHeader header, ImportNames finder, List<String> packages) {
        this.header = header;
        List<ObjectRef> refs = new ArrayList<>();
        header.imports().forEach(row -> refs.add(row.target()));
        Set<ObjectRef> imported = new LinkedHashSet<>(refs);
        for (ZenExport export : header.exports()) {
            Stream.of(export.outer(), export.type(), export.parent(), export.template())
                    .filter(ref -> ref.kind() != ObjectRef.Kind.NULL && !ref.isRow() && imported.add(ref))
                    .forEach(refs::add);
        }
        imported.remove(ObjectRef.NULL);
        Map<ObjectRef, ObjectName> names = finder.of(imported, packages);

        // The null rows were the imported packages, which the engine sorts by name.
        Set<String> sorted = new TreeSet<>(Comparator.comparing(Names::fold));
        sorted.addAll(packages);
        names.values().stream()
                .map(name -> name.chain().get(0))
                .filter(name -> !ScriptObjects.isScript(name))
                .forEach(sorted::add);
        sorted.stream().filter(name -> name.startsWith(Markers.PACKAGE)).forEach(markers::add);
        Iterator<String> unplaced = sorted.iterator();
        for (ObjectRef ref : refs) {
            rowsByRef.putIfAbsent(ref, rows.size());
            if (ref.kind() == ObjectRef.Kind.NULL) {
                add(ObjectName.ofPackage(unplaced.hasNext() ? unplaced.next() : Markers.NO_PACKAGE));
            } else {
                ObjectName name = names.get(ref);
                add(name != null ? name : marker(ref, packages));
            }
        }
        unplaced.forEachRemaining(name -> add(ObjectName.ofPackage(name)));
        for (int row = 0; row < rows.size(); row++) {
            List<String> outer = outerOf(row);
            if (!outer.isEmpty() && !rowsByPath.containsKey(keyOf(outer))) {
                add(outer.size() == 1 ? ObjectName.ofPackage(outer.get(0)) : new ObjectName(outer, List.of()));
            }
        }
    }

    /** The legacy form of a reference in the Zen header. */
    ObjectRef legacyRef(ObjectRef zen) {
        return zen.kind() == ObjectRef.Kind.NULL || zen.isRow()
                ? zen
                : ObjectRef.legacyImport(requireNonNull(rowsByRef.get(zen)));
    }

    /** The names of a row, from its package down. */
    List<String> chain(int row) {
        return rows.get(row).chain();
    }

    int size() {
        return rows.size();
    }

    /** The paths of the imports that have no real name. */
    List<String> markers() {
        return markers;
    }

    List<LegacyImport> table(NameMapBuilder names) {
        // An export's template is of the export's class.
        Map<ObjectRef, ObjectRef> classesOfTemplates = new HashMap<>();
        header.exports()
                .forEach(export ->
                        classesOfTemplates.putIfAbsent(legacyRef(export.template()), legacyRef(export.type())));
        List<LegacyImport> table = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            List<String> type = rows.get(row).type();
            if (type.isEmpty()) {
                type = chainOfClass(classesOfTemplates.getOrDefault(ObjectRef.legacyImport(row), ObjectRef.NULL));
            }
            List<String> outer = outerOf(row);
            NameRef name = names.add(ObjectName.last(chain(row)));
            table.add(new LegacyImport(
                    row,
                    names.add(type.get(0)),
                    names.add(ObjectName.last(type)),
                    outer.isEmpty()
                            ? ObjectRef.NULL
                            : ObjectRef.legacyImport(requireNonNull(rowsByPath.get(keyOf(outer)))),
                    name,
                    name,
                    false));
        }
        return table;
    }

    /** {@code Object} stands in for an unknown class, and is true of anything. */
    private List<String> chainOfClass(ObjectRef type) {
        List<String> chain = type.kind() == ObjectRef.Kind.IMPORT
                ? chain(type.index())
                : ObjectName.join(List.of(header.name()), header.chain(type));
        return chain.size() > 1 ? chain : ObjectName.coreClass("Object");
    }

    private ObjectName marker(ObjectRef ref, List<String> packages) {
        String home = Linker.candidates(ref, packages).stream().findFirst().orElse(Markers.NO_PACKAGE);
        ObjectName marker = ref.kind() == ObjectRef.Kind.SCRIPT
                ? ObjectName.ofPackage(Markers.of(Markers.SCRIPT, ref.hash()))
                : new ObjectName(List.of(home, Markers.of(Markers.OBJECT, ref.hash())), List.of());
        markers.add(String.join(".", marker.chain()));
        return marker;
    }

    private void add(ObjectName name) {
        rowsByPath.putIfAbsent(keyOf(name.chain()), rows.size());
        rows.add(name);
    }

    private List<String> outerOf(int row) {
        return chain(row).subList(0, chain(row).size() - 1);
    }

    private static String keyOf(List<String> chain) {
        return Names.fold(String.join("\0", chain));
    }
}
