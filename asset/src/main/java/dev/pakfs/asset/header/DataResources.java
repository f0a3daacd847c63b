package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;

/** The legacy form of the bulk data map, from UE 5.2. Version 0 stands for a header without the table. */
public record DataResources(int version, List<Row> rows) {
    public static final DataResources NONE = new DataResources(0, List.of());

    private static final int COOKED_INDEX_VERSION = 2;
    private static final int SMALLEST_ROW = 44;

    /**
     * One payload.
     *
     * @param rawSize before compression
     * @param owner the {@code FPackageIndex} of the export that it belongs to, or 0
     */
    public record Row(int flags, BulkDataEntry entry, long rawSize, int owner) {}

    static DataResources read(ByteReader in) throws PakfsException {
        int version = in.i32();
        return new DataResources(version, Rows.read(in.count(SMALLEST_ROW), () -> readRow(in, version)));
    }

    private static Row readRow(ByteReader in, int version) throws PakfsException {
        int flags = in.i32();
        int cookedIndex = version >= COOKED_INDEX_VERSION ? in.u8() : 0;
        long offset = in.i64();
        long duplicateOffset = in.i64();
        long size = in.i64();
        long rawSize = in.i64();
        int owner = in.i32();
        return new Row(flags, new BulkDataEntry(offset, duplicateOffset, size, in.i32(), cookedIndex), rawSize, owner);
    }

    void write(ByteWriter out) {
        out.i32(version).i32(rows.size());
        for (Row row : rows) {
            BulkDataEntry entry = row.entry;
            out.i32(row.flags);
            if (version >= COOKED_INDEX_VERSION) {
                out.u8(entry.cookedIndex());
            }
            out.i64(entry.offset())
                    .i64(entry.duplicateOffset())
                    .i64(entry.size())
                    .i64(row.rawSize);
            out.i32(row.owner).i32(entry.flags());
        }
    }
}
