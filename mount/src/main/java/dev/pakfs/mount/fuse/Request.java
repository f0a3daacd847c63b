package dev.pakfs.mount.fuse;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A worker's buffer for the request that it is serving: a {@code fuse_in_header} and the arguments after it. */
final class Request {
    static final int CAPACITY = 16 << 10;

    static final int LOOKUP = 1;
    static final int FORGET = 2;
    static final int GETATTR = 3;
    static final int OPEN = 14;
    static final int READ = 15;
    static final int STATFS = 17;
    static final int RELEASE = 18;
    static final int GETXATTR = 22;
    static final int LISTXATTR = 23;
    static final int INIT = 26;
    static final int OPENDIR = 27;
    static final int RELEASEDIR = 29;
    static final int INTERRUPT = 36;
    static final int DESTROY = 38;
    static final int BATCH_FORGET = 42;
    static final int READDIRPLUS = 44;

    private static final int HEADER = 40;

    private final ByteBuffer buffer = ByteBuffer.allocateDirect(CAPACITY).order(ByteOrder.nativeOrder());
    private final long address = Libc.address(buffer);

    ByteBuffer buffer() {
        return buffer;
    }

    long address() {
        return address;
    }

    int opcode() {
        return buffer.getInt(4);
    }

    long unique() {
        return buffer.getLong(8);
    }

    long node() {
        return buffer.getLong(16);
    }

    int thread() {
        return buffer.getInt(32);
    }

    /** The argument at an offset after the header. */
    int i32(int offset) {
        return buffer.getInt(HEADER + offset);
    }

    long i64(int offset) {
        return buffer.getLong(HEADER + offset);
    }

    /** The name that runs from an offset after the header to the end, without its terminator. */
    byte[] name(int offset) {
        byte[] name = new byte[buffer.getInt(0) - HEADER - offset - 1];
        buffer.get(HEADER + offset, name);
        return name;
    }
}
