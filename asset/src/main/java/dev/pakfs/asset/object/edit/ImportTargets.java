package dev.pakfs.asset.object.edit;

import dev.pakfs.asset.convert.ObjectName;
import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.NearestNames;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the objects that an edit newly refers to, in the game's script objects and in the build's packages. */
final class ImportTargets {
    private static final List<String> ANY_CLASS = ObjectName.coreClass("Object");

    private final PackageGraph graph;
    private final Mappings mappings;
    private final Consumer<String> notes;

    ImportTargets(PackageGraph graph, Mappings mappings, Consumer<String> notes) {
        this.graph = graph;
        this.mappings = mappings;
        this.notes = notes;
    }

    /** The names in a path, from its package down. */
    static List<String> chainOf(String path) {
        return List.of(path.split("[.:]", -1));
    }

    static String pathOf(List<String> chain) {
        return Linker.path(chain.get(0), chain.subList(1, chain.size()));
    }

    /** The object with these names, as the build spells them, and its class. It must be one that can be imported. */
    ObjectName find(List<String> chain, JsonValue edit, boolean isType) throws PakfsException {
        if (ScriptObjects.isScript(chain.get(0))) {
            return findNative(chain, edit, isType);
        }
        PackageNode node = findPackage(chain.get(0), edit);
        if (chain.size() == 1) {
            return ObjectName.ofPackage(graph.name(node));
        }
        var linker = new Linker(graph, node, warning -> {});
        int row = findExport(linker, chain, edit);
        PackageHeader.Export export = linker.header().exports().get(row);
        if ((export.flags() & PackageHeader.Export.PUBLIC) == 0
                && export.hash() == 0
                && chainOf(edit.string()).size() == chain.size()) {
            throw edit.refuse(
                    "that object is private to its package, so no other can refer to it", "Name a public one");
        }
        List<String> type = chainOf(Objects.requireNonNullElse(linker.path(export.type()), ""));
        return new ObjectName(
                ObjectName.join(List.of(graph.name(node)), linker.header().chain(ObjectRef.export(row))),
                type.size() == 2 && !type.get(1).startsWith("#") ? type : ANY_CLASS);
    }

    /** Refuses a soft path whose asset is not in the build. What lies inside an asset may exist only when the game runs. */
    void checkSoftPath(JsonValue edit) throws PakfsException {
        List<String> chain = chainOf(edit.string());
        List<String> asset = chain.subList(0, Math.min(2, chain.size()));
        if (ScriptObjects.isScript(chain.get(0))) {
            findNative(asset, edit, false);
        } else {
            findExport(new Linker(graph, findPackage(chain.get(0), edit), warning -> {}), asset, edit);
        }
    }

    /** The package of a native struct or enum. */
    Optional<String> packageOf(TypeName type) throws PakfsException {
        if (!type.path().isEmpty()) {
            return Optional.of(type.packageName());
        }
        Optional<String> mapped = mappings.packageOf(type);
        return mapped.isPresent()
                ? mapped
                : nativeChains()
                        .filter(chain -> chain.size() == 2 && chain.get(1).equals(type.name()))
                        .map(chain -> chain.get(0))
                        .sorted()
                        .findFirst();
    }

    private PackageNode findPackage(String name, JsonValue edit) throws PakfsException {
        PackageNode node = graph.named(name);
        if (!graph.isPresent(node)) {
            List<String> nearest = NearestNames.to(name, graph);
            throw edit.refuse(
                    "the build has no package " + name,
                    nearest.isEmpty()
                            ? "Write the path of an object, such as /Game/Folder/Asset.Asset"
                            : "The nearest are " + String.join(", ", nearest));
        }
        return node;
    }

    private static int findExport(Linker linker, List<String> chain, JsonValue edit) throws PakfsException {
        List<String> paths = new ArrayList<>();
        String wanted = Names.fold(String.join("/", chain.subList(1, chain.size())));
        for (int row = 0; row < linker.header().exports().size(); row++) {
            if (Names.fold(String.join("/", linker.header().chain(ObjectRef.export(row))))
                    .equals(wanted)) {
                return row;
            }
            paths.add(linker.path(ObjectRef.export(row)));
        }
        throw edit.refuseUnknown(chain.get(0) + " has no such object", edit.string(), paths);
    }

    private ObjectName findNative(List<String> chain, JsonValue edit, boolean isType) throws PakfsException {
        ScriptObjects scripts = graph.scriptObjects();
        if (!scripts.isEmpty()) {
            Optional<ObjectName> known =
                    ObjectName.ofScript(scripts, ObjectRef.script(chain).hash());
            if (known.isEmpty()) {
                throw edit.refuseUnknown(
                        "the game has no such native object",
                        edit.string(),
                        nativeChains().map(ImportTargets::pathOf).toList());
            }
            return known.get().type().isEmpty() ? new ObjectName(known.get().chain(), ANY_CLASS) : known.get();
        } else if (chain.size() == 1) {
            return ObjectName.ofPackage(chain.get(0));
        }
        // A build of paks has no list of its native objects. The mappings list its types, but not their packages.
        TypeName type = TypeName.named(chain.get(1).replaceFirst("^Default__", ""));
        if (!mappings.hasMappings()) {
            notes.accept(
                    edit.remark(
                            "the build has no global.utoc to list its native objects, so this one is written unchecked. Mappings would check it."));
        } else if (mappings.struct(type).isEmpty() && mappings.enumeration(type).isEmpty()) {
            throw edit.refuseUnknown("the mappings have no type " + type.name(), type.name(), mappings.structNames());
        }
        return new ObjectName(chain, isType ? ObjectName.coreClass("ScriptStruct") : ANY_CLASS);
    }

    private Stream<List<String>> nativeChains() throws PakfsException {
        ScriptObjects scripts = graph.scriptObjects();
        return Arrays.stream(scripts.hashes()).mapToObj(scripts::chain);
    }
}
