package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;

/**
 * Where one bulk payload lies, such as a mip of a texture.
 *
 * @param offset in the bulk file that the flags name; for an inline payload, from the start of its own export
 * @param duplicateOffset -1 if there is no second copy
 * @param cookedIndex the number in a file name such as {@code X.001.ubulk}, or 0
 */
public record BulkDataEntry(long offset, long duplicateOffset, long size, int flags, int cookedIndex) {
    static final int BYTES = 32;

    // The engine's EBulkDataFlags.
    public static final int AT_END_OF_FILE = 0x1;
    public static final int COMPRESSED = 0x2;
    public static final int UNUSED = 0x20;
    public static final int IN_SEPARATE_FILE = 0x100;
    public static final int OPTIONAL = 0x800;
    public static final int MEMORY_MAPPED = 0x1000;
    public static final int SIZE_64_BIT = 0x2000;
    public static final int DUPLICATED = 0x4000;
    public static final int BAD_DATA_VERSION = 0x8000;
    public static final int NO_OFFSET_FIX_UP = 0x10000;

    /** Whether the payload lies in the export data, and not in a file such as {@code .ubulk}. */
    public boolean isInline() {
        return (flags & IN_SEPARATE_FILE) == 0;
    }

    /** Whether the payload lies in the export data, but after all the exports. */
    public boolean followsExports() {
        return isInline() && (flags & AT_END_OF_FILE) != 0;
    }

    static BulkDataEntry read(ByteReader in) throws PakfsException {
        return new BulkDataEntry(in.i64(), in.i64(), in.i64(), in.i32(), in.i32() & 0xFF);
    }

    void write(ByteWriter out) {
        out.i64(offset).i64(duplicateOffset).i64(size).i32(flags).i32(cookedIndex);
    }
}
