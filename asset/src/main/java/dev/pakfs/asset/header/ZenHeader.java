package dev.pakfs.asset.header;

import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The header of a package in IoStore, where one chunk holds the header and the exports.
 *
 * @param sourceName in UE4, the package that a localized one stands in for; otherwise the same as {@code packageName}
 * @param cookedHeaderSize the size of the legacy header that it was made from
 * @param versions null in a shipped package, and in UE4
 * @param importedHashes in UE5, the public export hashes that the imports refer to
 * @param commands the order in which the exports are created and serialized
 */
public record ZenHeader(
        ZenLayout layout,
        NameRef packageName,
        NameRef sourceName,
        int flags,
        int cookedHeaderSize,
        @Nullable ZenVersions versions,
        NameBatch nameMap,
        List<BulkDataEntry> bulkData,
        List<Long> importedHashes,
        List<ZenImport> imports,
        List<ZenExport> exports,
        Cells cells,
        List<ExportCommand> commands,
        ZenDependencies dependencies)
        implements PackageHeader {

    /** The tables of Verse cells, from UE 5.6. They are kept as stored, since no sample has any. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Cells(byte[] imports, byte[] exports) {
        public static final Cells NONE = new Cells(new byte[0], new byte[0]);

        public boolean isEmpty() {
            return imports.length + exports.length == 0;
        }
    }

    /** The size of the header, from the first bytes of its file. */
    static long sizeIn(ByteReader start) throws PakfsException {
        return Ue4ZenFormat.matches(start.data()) ? Ue4ZenFormat.sizeIn(start) : Ue5ZenFormat.sizeIn(start);
    }

    /** The reader holds exactly the header. */
    static ZenHeader read(ByteReader in) throws PakfsException {
        return Ue4ZenFormat.matches(in.data()) ? Ue4ZenFormat.read(in) : Ue5ZenFormat.read(in);
    }

    @Override
    public byte[] write() {
        return layout == ZenLayout.UE4_26 ? Ue4ZenFormat.write(this) : Ue5ZenFormat.write(this);
    }

    @Override
    public String name() {
        return packageName.text();
    }

    @Override
    public String layoutName() {
        return "Zen, " + layout.family();
    }

    @Override
    public @Nullable List<ImportedPackage> importedPackages() {
        if (dependencies instanceof ZenDependencies.Lists lists) {
            return IntStream.range(0, lists.packageCount())
                    .mapToObj(row -> ImportedPackage.named(lists.packageName(row)))
                    .toList();
        } else if (dependencies instanceof ZenDependencies.Ue4Graph graph) {
            // Only the ids are stored, but most of the names that they hash are in the name map.
            Map<Long, String> namesById = new HashMap<>();
            names().stream()
                    .filter(text -> text.startsWith("/"))
                    .forEach(text -> namesById.put(CityHash.id(text), text));
            return graph.packages().stream()
                    .map(arcs -> new ImportedPackage(arcs.packageId(), namesById.getOrDefault(arcs.packageId(), "")))
                    .toList();
        }
        return null;
    }

    /** Before UE 5.3 the exports lie in the order of their serialize commands. One that has none gets -1. */
    @Override
    public long[] exportOffsets() {
        if (layout.isAtLeast(ZenLayout.UE5_3)) {
            return exports.stream().mapToLong(ZenExport::offset).toArray();
        }
        long[] offsets = new long[exports.size()];
        Arrays.fill(offsets, -1);
        long next = 0;
        for (ExportCommand command : commands) {
            if (command.serializes() && command.export() >= 0 && command.export() < offsets.length) {
                offsets[command.export()] = next;
                next += exports.get(command.export()).size();
            }
        }
        return offsets;
    }

    @Override
    public long exportHash(int export) {
        return exports.get(export).hash();
    }

    @Override
    public List<EngineVersion> possibleEngines() {
        List<EngineVersion> stated = layout.engines().stream()
                .filter(engine -> versions != null && engine.packageVersion().ue5() == versions.ue5())
                .toList();
        return stated.isEmpty() ? layout.engines() : stated;
    }
}
