package dev.pakfs.asset.object.edit;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.ObjectVersion;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Lays out a legacy package again, with some exports replaced and with what the header has gained. */
final class PackageAssembler {
    /** The most export data that is held in memory to be edited. */
    private static final int MAX_BYTES = 1 << 30;

    private final LegacyHeader header;
    private final Function<String, PakfsException> unsafe;
    private final List<MovedExport> exports = new ArrayList<>();
    private final byte[] afterExports;
    private final long growth;

    /** The two files of a legacy package. */
    @SuppressWarnings("ArrayRecordComponent")
    record Assembled(byte[] header, byte[] exportData) {}

    /** {@code unsafe} words the refusal of an edit. */
    PackageAssembler(
            CookedPackage legacy,
            DecodedPackage decoded,
            Map<Integer, ExportEdit.Encoded> replaced,
            Function<String, PakfsException> unsafe)
            throws PakfsException {
        this.header = (LegacyHeader) legacy.header();
        this.unsafe = unsafe;
        long oldEnd = 0;
        long newEnd = 0;
        for (LegacyExport row : header.exports()) {
            int index = exports.size();
            if (row.offset() != oldEnd) {
                throw unsafe.apply("its exports do not lie back to back, as a cook writes them");
            }
            ExportEdit.Encoded encoded = replaced.get(index);
            byte[] bytes = encoded != null ? encoded.bytes() : bytesOf(legacy, index);
            exports.add(new MovedExport(
                    decoded.exports().get(index),
                    row,
                    bytes,
                    newEnd,
                    (int) (bytes.length - row.size()),
                    encoded != null ? encoded.propertiesGrowth() : 0));
            oldEnd += row.size();
            newEnd += bytes.length;
        }
        growth = newEnd - oldEnd;
        afterExports =
                legacy.exportData().bytes(oldEnd, (int) (legacy.exportData().size() - oldEnd));
    }

    static byte[] bytesOf(CookedPackage cooked, int export) throws PakfsException {
        if (cooked.exportData().size() > MAX_BYTES) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    cooked.subject(),
                    "its exports have over " + MAX_BYTES + " bytes, which is the limit for an edit",
                    "Use an asset editor");
        }
        Content content = cooked.export(export);
        return content.bytes(0, (int) content.size());
    }

    /** {@code cookedHeaderSize} is that of the legacy header as the engine cooked it, from which file offsets count. */
    Assembled assemble(HeaderEditor tables, int cookedHeaderSize) throws PakfsException {
        var positions = new StoredPositions(header, unsafe);
        List<LegacyExport> rows = exports.stream().map(MovedExport::row).toList();
        DataResources resources = positions.moveDataResources(exports);
        long bulkDataStart = header.bulkDataStart() < 0 ? -1 : header.bulkDataStart() + growth;
        int headerSize = tables.build(rows, resources, bulkDataStart).write().length;
        if (afterExports.length > Integer.BYTES && headerSize + growth != header.write().length) {
            throw unsafe.apply("it would move the bulk data that follows the exports");
        }
        if (!header.summary().version().has(ObjectVersion.DATA_RESOURCES)) {
            int headerGrowth = headerSize - cookedHeaderSize;
            for (MovedExport export : exports) {
                long shift = headerGrowth + export.offset() - export.before().offset() + export.growth();
                positions.moveFileOffsets(
                        export,
                        cookedHeaderSize
                                + export.before().offset()
                                + export.before().size(),
                        shift);
            }
            if (headerGrowth + growth != 0 && exports.stream().anyMatch(StoredPositions::countsFromBulkDataStart)) {
                bulkDataStart = header.bulkDataStart() - headerGrowth;
                if (bulkDataStart < 0) {
                    throw unsafe.apply("it would move the position from which the offsets of its bulk data count");
                }
            }
        }
        var data = new ByteWriter();
        exports.forEach(export -> data.bytes(export.bytes()));
        return new Assembled(
                tables.build(rows, resources, bulkDataStart).write(),
                data.bytes(afterExports).toArray());
    }
}
