package dev.pakfs.bench.oodle;

import java.nio.ByteBuffer;

/** One compressed stream, in a direct buffer, and its decoded size. */
record CompressedBlock(ByteBuffer stored, int size) {
    static CompressedBlock of(byte[] bytes, int offset, int length, int size) {
        return new CompressedBlock(ByteBuffer.allocateDirect(length).put(0, bytes, offset, length), size);
    }
}
