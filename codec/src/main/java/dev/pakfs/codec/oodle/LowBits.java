package dev.pakfs.codec.oodle;

/**
 * Bit streams that are read least significant bit first. A stream is just an {@code int} cursor, which a loop can keep
 * in a register: the index of the next word to load, times 8, plus the bits of that word that are already used. A
 * backward cursor holds its index negated, so that both kinds move by adding the bits that were read.
 */
final class LowBits {
    private LowBits() {}

    static int forwardFrom(int start) {
        return 8 * start;
    }

    static int backwardFrom(int end) {
        return -8 * (end - 8);
    }

    /** The next 57 bits at least. */
    static long loadForward(byte[] bytes, int cursor) {
        return UnalignedAccess.load(bytes, (cursor >> 3)) >>> (cursor & 7);
    }

    static long loadBackward(byte[] bytes, int cursor) {
        return UnalignedAccess.loadBigEndian(bytes, -(cursor >> 3)) >>> (cursor & 7);
    }

    /** The index after the last byte that a forward stream has used. */
    static int forwardEdge(int cursor) {
        return (cursor + 7) >> 3;
    }

    /** Whether two streams have used all the bytes between their origins, and shared none. */
    static boolean meet(int forward, int backward) {
        return forwardEdge(forward) == 8 - forwardEdge(backward);
    }
}
