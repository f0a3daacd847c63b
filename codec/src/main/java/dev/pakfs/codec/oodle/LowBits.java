package dev.pakfs.codec.oodle;

/**
 * Bit streams that are read least significant bit first. A stream is just a {@code long} cursor, which a loop can keep
 * in a register: the index of the next word to load, times 8, plus the bits of that word that are already used.
 *
 * <p>A loaded word has 56 bits or more to give, and a marker bit above them. The loop shifts away what it uses, and the
 * marker's place then tells how far to move, so the widths need not be added up. A backward cursor holds its index
 * negated, so that both kinds move by the same sum.
 */
final class LowBits {
    private static final long MARKER = Long.MIN_VALUE;

    private LowBits() {}

    static long forwardFrom(int start) {
        return 8L * start;
    }

    static long backwardFrom(int end) {
        return -8L * (end - 8);
    }

    static long loadForward(byte[] bytes, long cursor) {
        return (Words.load(bytes, (int) (cursor >> 3)) | MARKER) >>> (cursor & 7);
    }

    static long loadBackward(byte[] bytes, long cursor) {
        return (Words.loadBigEndian(bytes, -(int) (cursor >> 3)) | MARKER) >>> (cursor & 7);
    }

    /** The cursor after the bits that were shifted out of its word. */
    static long advance(long cursor, long rest) {
        return (cursor & ~7) + Long.numberOfLeadingZeros(rest);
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
