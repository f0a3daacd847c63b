package dev.pakfs.codec.oodle;

/**
 * Bit streams that are read least significant bit first. A stream is just a {@code long} cursor, which a loop can keep
 * in a register: the index of the next word to load, times 8, plus the bits of that word that are already used. A
 * backward cursor holds its index negated, so that both kinds move by adding the bits that were read.
 */
final class LowBits {
    private LowBits() {}

    static long forwardFrom(int start) {
        return 8L * start;
    }

    static long backwardFrom(int end) {
        return -8L * (end - 8);
    }

    /** The next 57 bits at least. */
    static long loadForward(byte[] bytes, long cursor) {
        return Words.load(bytes, (int) (cursor >> 3)) >>> ((int) cursor & 7);
    }

    static long loadBackward(byte[] bytes, long cursor) {
        return Words.loadBigEndian(bytes, -(int) (cursor >> 3)) >>> ((int) cursor & 7);
    }

    /** The index after the last byte that a forward stream has used. */
    static int forwardEdge(long cursor) {
        return (int) ((cursor + 7) >> 3);
    }

    /** Whether two streams have used all the bytes between their origins, and shared none. */
    static boolean meet(long forward, long backward) {
        return forwardEdge(forward) == 8 - forwardEdge(backward);
    }
}
