package dev.pakfs.iostore;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;

/** A chunk's place in the container's virtual space, where block {@code b} starts at {@code b} times the block size. */
record ChunkRange(long offset, long length) {
    static final int BYTES = 10;

    /** These two fields are big-endian, unlike the rest of the file. */
    static ChunkRange at(byte[] table, int slot) {
        long first = Long.reverseBytes(ByteReader.i64(table, slot * BYTES));
        long last = Long.reverseBytes(ByteReader.i64(table, slot * BYTES + 2));
        return new ChunkRange(first >>> 24, last & 0xFF_FFFF_FFFFL);
    }

    void write(ByteWriter out) {
        out.bigEndian(offset, 5).bigEndian(length, 5);
    }
}
