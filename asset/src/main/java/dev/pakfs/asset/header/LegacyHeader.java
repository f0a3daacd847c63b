package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The header of a package in a pak: its {@code .uasset} or {@code .umap}. The components are its sections, in order.
 *
 * @param preloadDependencies each an {@code FPackageIndex}; every export says which are its own
 * @param trailer what follows the last table, which is the padding of a converted file
 * @param bulkDataStart where the exports end in the export data; -1 if the summary does not say
 */
@SuppressWarnings("ArrayRecordComponent")
public record LegacyHeader(
        LegacySummary summary,
        LegacyRowSizes rowSizes,
        NameBatch nameMap,
        OpaqueSections afterNames,
        List<LegacyImport> imports,
        List<LegacyExport> exports,
        OpaqueSections afterExports,
        List<Integer> preloadDependencies,
        DataResources dataResources,
        byte[] trailer,
        long bulkDataStart)
        implements PackageHeader {

    /**
     * A header whose other fields and sections are as the cooker makes them. The exports lie back to back.
     *
     * @param summary from {@link LegacySummary#of}, with any fields that the caller knows better
     */
    public static LegacyHeader cooked(
            LegacySummary summary,
            String packageName,
            LegacyRowSizes rowSizes,
            NameBatch nameMap,
            List<LegacyImport> imports,
            List<LegacyExport> exports,
            List<Integer> preloadDependencies,
            DataResources dataResources) {
        // An empty list of dependencies for each export, and then an empty list of assets.
        int dependsBytes = exports.size() * Integer.BYTES;
        var afterExports = new OpaqueSections(
                new byte[dependsBytes + Integer.BYTES],
                Map.of(
                        SummaryField.CELL_EXPORT_OFFSET, 0,
                        SummaryField.CELL_IMPORT_OFFSET, 0,
                        SummaryField.DEPENDS_OFFSET, 0,
                        SummaryField.ASSET_REGISTRY_OFFSET, dependsBytes));
        return new LegacyHeader(
                summary.withGeneration(exports.size(), nameMap.names().size())
                        .with(Map.of(
                                SummaryField.PACKAGE_SOURCE, EngineCrc.ofPackageSource(packageName),
                                SummaryField.PAYLOAD_TABLE_OFFSET, -1,
                                SummaryField.DATA_RESOURCE_OFFSET, -1)),
                rowSizes,
                nameMap,
                new OpaqueSections(new byte[0], Map.of(SummaryField.SOFT_OBJECT_PATH_OFFSET, 0)),
                imports,
                exports,
                afterExports,
                preloadDependencies,
                dataResources,
                new byte[0],
                exports.stream().mapToLong(LegacyExport::size).sum());
    }

    public LegacyHeader withTrailer(byte[] bytes) {
        return new LegacyHeader(
                summary,
                rowSizes,
                nameMap,
                afterNames,
                imports,
                exports,
                afterExports,
                preloadDependencies,
                dataResources,
                bytes,
                bulkDataStart);
    }

    @Override
    public byte[] write() {
        return LegacyFormat.write(this);
    }

    @Override
    public String name() {
        return summary.packageName().startsWith("/") ? summary.packageName() : "";
    }

    @Override
    public String layoutName() {
        return "legacy";
    }

    @Override
    public int flags() {
        return (int) summary.get(SummaryField.FLAGS);
    }

    /** The imports with no outer, but for the native packages. */
    @Override
    public List<ImportedPackage> importedPackages() {
        Map<Long, ImportedPackage> packages = new LinkedHashMap<>();
        for (LegacyImport row : imports) {
            if (row.outer().kind() == ObjectRef.Kind.NULL && !ScriptObjects.isScript(row.name())) {
                ImportedPackage imported = ImportedPackage.named(row.name());
                packages.putIfAbsent(imported.id(), imported);
            }
        }
        return List.copyOf(packages.values());
    }

    @Override
    public List<BulkDataEntry> bulkData() {
        return dataResources.rows().stream().map(DataResources.Row::entry).toList();
    }

    @Override
    public long[] exportOffsets() {
        return exports.stream().mapToLong(LegacyExport::offset).toArray();
    }

    /** A legacy package stores no hashes, but they follow from the names. */
    @Override
    public long exportHash(int export) {
        return ObjectRef.hashOf(chain(ObjectRef.export(export)));
    }

    @Override
    public List<EngineVersion> possibleEngines() {
        return EngineVersion.where(engine -> hasVersionOf(engine.packageVersion())
                && (imports.isEmpty()
                        || rowSizes.importRow() == engine.rowSizes(flags()).importRow())
                && (exports.isEmpty()
                        || rowSizes.exportRow() == engine.rowSizes(flags()).exportRow())
                && dataResources.version() <= engine.dataResourceVersion());
    }

    /** Without stored versions, all that can be told is whether the summary has the same fields. */
    private boolean hasVersionOf(PackageVersion other) {
        return summary.isVersioned()
                ? summary.version().equals(other)
                : summary.version().file() == other.file()
                        && Arrays.stream(SummaryField.values())
                                .allMatch(field -> field.isIn(other, true) == field.isIn(summary.version(), true));
    }
}
