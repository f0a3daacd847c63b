package dev.pakfs.bench.oodle;

import java.nio.ByteBuffer;

/** One compressed stream, in a direct buffer, and its decoded size. */
record Block(ByteBuffer stored, int size) {
    static Block of(byte[] bytes, int offset, int length, int size) {
        return new Block(ByteBuffer.allocateDirect(length).put(0, bytes, offset, length), size);
    }
}
