package dev.pakfs.iostore;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;

/**
 * Where one block is stored, and how to decode it.
 *
 * @param position counted through the partitions as if each were full
 * @param method 0 if stored, or one more than the place of the codec's name
 */
record BlockEntry(long position, int storedSize, int size, int method) {
    static final int BYTES = 12;

    static BlockEntry at(byte[] table, int index) {
        long first = ByteReader.i64(table, index * BYTES);
        int last = ByteReader.i32(table, index * BYTES + 8);
        return new BlockEntry(first & 0xFF_FFFF_FFFFL, (int) (first >>> 40), last & 0xFF_FFFF, last >>> 24);
    }

    void write(ByteWriter out) {
        out.littleEndian(position, 5).littleEndian(storedSize, 3);
        out.littleEndian(size, 3).u8(method);
    }
}
