package dev.pakfs.asset.object.edit;

import dev.pakfs.asset.convert.ObjectName;
import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.LegacyImport;
import dev.pakfs.asset.header.LegacySummary;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.NameRef;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.SummaryField;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.property.TableEditor;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The names, imports and dependencies of a legacy header as an edit appends to them. Export data points into these tables
 * by position, so no row is ever moved or removed.
 */
final class HeaderEditor implements TableEditor {
    private final LegacyHeader header;
    private final String packageName;
    private final ImportTargets targets;
    private final NameMapBuilder names;
    private final Map<String, Integer> originalNames = new HashMap<>();
    private final List<LegacyImport> imports;
    private final List<ExportDependencies> dependencies;
    private final Map<String, Integer> objectsByPath = new HashMap<>();
    private final Set<String> referenced = new HashSet<>();
    private final Set<Integer> referencedByExport = new HashSet<>();
    private long namesUsedByExportData;
    private int export;

    HeaderEditor(CookedPackage legacy, DecodedPackage decoded, ImportTargets targets) throws PakfsException {
        this.header = (LegacyHeader) legacy.header();
        this.packageName = decoded.name();
        this.targets = targets;
        this.names = new NameMapBuilder(header.nameMap());
        this.imports = new ArrayList<>(header.imports());
        this.dependencies = ExportDependencies.of(legacy);
        this.namesUsedByExportData = header.summary().get(SummaryField.NAMES_USED_BY_EXPORT_DATA);
        for (int row = 0; row < header.names().size(); row++) {
            originalNames.putIfAbsent(header.names().get(row), row);
        }
        decoded.exports().forEach(object -> objectsByPath.putIfAbsent(Names.fold(object.path()), object.index() + 1));
        imports.forEach(row ->
                objectsByPath.putIfAbsent(Names.fold(ImportTargets.pathOf(header.chain(row.target()))), ~row.row()));
        // The JSON may spell an import otherwise than the header does: by its hash, if its package is absent.
        decoded.exports()
                .forEach(object -> forEachReference(object, reference -> {
                    referenced.add(Names.fold(reference.path()));
                    objectsByPath.putIfAbsent(Names.fold(reference.path()), reference.index());
                }));
    }

    /** The references that are written from now on are this export's. */
    void begin(DecodedExport object) {
        export = object.index();
        referencedByExport.clear();
        referencedByExport.add(export + 1);
        forEachReference(object, reference -> referencedByExport.add(reference.index()));
    }

    @Override
    public boolean hasName(String text) {
        return originalNames.containsKey(NameBatch.baseOf(text)) || originalNames.containsKey(text);
    }

    @Override
    public void writeName(String text, ByteWriter out) {
        // Now and then a cook stores a name whole, although it ends in a number.
        Integer whole = originalNames.containsKey(NameBatch.baseOf(text)) ? null : originalNames.get(text);
        NameRef name = whole != null ? new NameRef(whole, 0, text) : names.add(text);
        namesUsedByExportData = Math.max(namesUsedByExportData, name.index() + 1);
        name.write(out);
    }

    @Override
    public int packageIndex(JsonValue path, boolean isType) throws PakfsException {
        List<String> chain = ImportTargets.chainOf(path.string());
        if (chain.size() == 1 && !referenced.contains(Names.fold(path.string()))) {
            String leaf = path.string().substring(path.string().lastIndexOf('/') + 1);
            throw path.refuse(
                    "this is not the path of an object",
                    path.string().startsWith("/")
                            ? "Name one in that package, as in " + path.string() + "." + leaf
                            : "Write one such as /Game/Folder/Asset.Asset, or null");
        }
        Integer known = objectsByPath.get(Names.fold(path.string()));
        int index = known != null ? known : appendImport(chain, path, isType);
        if (referencedByExport.add(index)) {
            dependencies.get(export).add(ExportDependencies.Kind.of(isType, true), index);
        }
        return index;
    }

    @Override
    public void checkSoftPath(JsonValue path) throws PakfsException {
        targets.checkSoftPath(path);
    }

    @Override
    public Optional<String> packageOf(TypeName type) throws PakfsException {
        return targets.packageOf(type);
    }

    /** The header with all that was appended. {@code exports} have their new sizes and offsets, and old dependencies. */
    LegacyHeader build(List<LegacyExport> exports, DataResources resources, long bulkDataStart) {
        List<Integer> preload = new ArrayList<>();
        List<LegacyExport> rows = new ArrayList<>();
        for (LegacyExport row : exports) {
            rows.add(new LegacyExport(
                    row.type(),
                    row.parent(),
                    row.template(),
                    row.outer(),
                    row.objectName(),
                    row.flags(),
                    row.size(),
                    row.offset(),
                    row.traits(),
                    dependencies.get(rows.size()).appendTo(preload, true),
                    row.propertiesStart(),
                    row.propertiesEnd()));
        }
        NameBatch nameMap = names.build();
        LegacySummary summary =
                header.summary().with(Map.of(SummaryField.NAMES_USED_BY_EXPORT_DATA, namesUsedByExportData));
        if (nameMap.names().size() > header.names().size()) {
            summary = summary.withGeneration(rows.size(), nameMap.names().size());
        }
        return new LegacyHeader(
                summary,
                header.rowSizes(),
                nameMap,
                header.afterNames(),
                imports,
                rows,
                header.afterExports(),
                preload,
                resources,
                header.trailer(),
                bulkDataStart);
    }

    /** The engine imports an object together with each of its outers. */
    private int appendImport(List<String> chain, JsonValue path, boolean isType) throws PakfsException {
        if (chain.get(0).equalsIgnoreCase(packageName)) {
            List<String> own = IntStream.range(0, header.exports().size())
                    .mapToObj(row -> Linker.path(packageName, header.chain(ObjectRef.export(row))))
                    .toList();
            throw path.refuseUnknown("this package has no such object", path.string(), own);
        }
        ObjectName object = targets.find(chain, path, isType);
        int outer = 0;
        if (chain.size() > 1) {
            List<String> outerChain = chain.subList(0, chain.size() - 1);
            Integer known = objectsByPath.get(Names.fold(ImportTargets.pathOf(outerChain)));
            outer = known != null ? known : appendImport(outerChain, path, false);
        }
        String spelled = ImportTargets.pathOf(object.chain());
        if (!ImportTargets.pathOf(chain).equalsIgnoreCase(spelled)
                || (chain.size() > 1
                        && !spelled.equalsIgnoreCase(path.string())
                        && chain.size() == ImportTargets.chainOf(path.string()).size())) {
            throw path.refuse("the build knows that object by another path", "Write " + spelled);
        }
        NameRef name = names.add(object.chain().get(chain.size() - 1));
        int row = imports.size();
        imports.add(new LegacyImport(
                row,
                names.add(object.type().get(0)),
                names.add(object.type().get(1)),
                ObjectRef.ofPackageIndex(outer),
                name,
                name,
                false));
        objectsByPath.put(Names.fold(spelled), ~row);
        return ~row;
    }

    private static void forEachReference(DecodedExport object, Consumer<Value.Reference> visitor) {
        Stream.of(object.properties(), object.tail())
                .forEach(values -> values.forEach(value -> {
                    if (value instanceof Value.Reference reference) {
                        visitor.accept(reference);
                    }
                }));
    }
}
