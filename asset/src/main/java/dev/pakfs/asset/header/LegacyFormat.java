package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Reads and writes the sections of a legacy header after its summary. */
final class LegacyFormat {
    private LegacyFormat() {}

    /** The reader holds exactly the header. */
    static LegacyHeader read(ByteReader in, LegacySummary summary) throws PakfsException {
        int size = in.data().length;
        LegacyRowSizes rows = LegacyRowSizes.measure(summary, in);
        NameBatch names = LegacyNames.read(
                in.seek(summary.get(SummaryField.NAME_OFFSET)),
                summary.get(SummaryField.NAME_COUNT),
                summary.version());
        OpaqueSections afterNames = OpaqueSections.read(in, summary.get(SummaryField.IMPORT_OFFSET), summary);
        List<LegacyImport> imports = new ArrayList<>();
        in.seek(summary.get(SummaryField.IMPORT_OFFSET));
        while (imports.size() < summary.get(SummaryField.IMPORT_COUNT)) {
            imports.add(LegacyImport.read(in, imports.size(), names, rows));
        }
        List<LegacyExport> exports = new ArrayList<>();
        in.seek(summary.get(SummaryField.EXPORT_OFFSET));
        while (exports.size() < summary.get(SummaryField.EXPORT_COUNT)) {
            exports.add(LegacyExport.read(in, names, rows));
        }

        long resourcesAt = summary.get(SummaryField.DATA_RESOURCE_OFFSET);
        long preloadAt = summary.get(SummaryField.PRELOAD_DEPENDENCY_OFFSET);
        long preloadCount = Math.max(0, summary.get(SummaryField.PRELOAD_DEPENDENCY_COUNT));
        long preloadEnd = preloadAt + preloadCount * Integer.BYTES;
        OpaqueSections afterExports =
                OpaqueSections.read(in, preloadAt > 0 ? preloadAt : resourcesAt > 0 ? resourcesAt : size, summary);
        List<Integer> preload =
                preloadCount > 0 ? Rows.between(in, preloadAt, preloadEnd, Integer.BYTES, in::i32) : List.of();
        DataResources resources = resourcesAt > 0 ? DataResources.read(in.seek(resourcesAt)) : DataResources.NONE;
        long bulkDataStart = Math.max(-1, summary.get(SummaryField.BULK_DATA_START) - size);
        return new LegacyHeader(
                summary,
                rows,
                names,
                afterNames,
                imports,
                exports,
                afterExports,
                preload,
                resources,
                in.bytes(in.remaining()),
                bulkDataStart);
    }

    /** The exports' rows hold offsets from the start of the file, so a first pass finds the header's size. */
    static byte[] write(LegacyHeader header) {
        return write(header, write(header, 0).length);
    }

    private static byte[] write(LegacyHeader header, int size) {
        LegacySummary summary = header.summary();
        Map<SummaryField, Number> fields = new EnumMap<>(SummaryField.class);
        var out = new ByteWriter().bytes(summary.write());
        fields.put(SummaryField.HEADER_SIZE, size);
        fields.put(SummaryField.NAME_COUNT, header.names().size());
        fields.put(SummaryField.NAME_OFFSET, out.size());
        header.afterNames().write(out.bytes(LegacyNames.write(header.nameMap(), summary.version())), fields);
        fields.put(SummaryField.IMPORT_COUNT, header.imports().size());
        fields.put(SummaryField.IMPORT_OFFSET, out.size());
        header.imports().forEach(row -> row.write(out, header.rowSizes()));
        fields.put(SummaryField.EXPORT_COUNT, header.exports().size());
        fields.put(SummaryField.EXPORT_OFFSET, out.size());
        header.exports().forEach(row -> row.write(out, header.rowSizes(), size));
        header.afterExports().write(out, fields);
        // A package that is not cooked has the count -1.
        if (summary.get(SummaryField.PRELOAD_DEPENDENCY_COUNT) >= 0) {
            fields.put(
                    SummaryField.PRELOAD_DEPENDENCY_COUNT,
                    header.preloadDependencies().size());
        }
        fields.put(SummaryField.PRELOAD_DEPENDENCY_OFFSET, out.size());
        header.preloadDependencies().forEach(out::i32);
        if (header.dataResources().version() != 0) {
            fields.put(SummaryField.DATA_RESOURCE_OFFSET, out.size());
            header.dataResources().write(out);
        }
        if (header.bulkDataStart() >= 0) {
            fields.put(SummaryField.BULK_DATA_START, size + header.bulkDataStart());
        }
        byte[] bytes = out.bytes(header.trailer()).toArray();
        byte[] filledIn = summary.with(fields).write();
        System.arraycopy(filledIn, 0, bytes, 0, filledIn.length);
        return bytes;
    }
}
