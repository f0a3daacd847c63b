package dev.pakfs.codec.oodle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unaligned little-endian access to a byte array. */
final class UnalignedAccess {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private UnalignedAccess() {}

    /** Narrower values are loaded this way too, so that all of a loop's bounds checks share one limit. */
    static long load(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static long loadBigEndian(byte[] bytes, int at) {
        return Long.reverseBytes(load(bytes, at));
    }

    static void store(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    static void storeInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    static void copy(byte[] bytes, int from, int to) {
        store(bytes, to, load(bytes, from));
    }
}
