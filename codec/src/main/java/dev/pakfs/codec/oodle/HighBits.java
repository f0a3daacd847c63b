package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/**
 * Reads a region from either end, most significant bit first. It does not stop at the region's edge: its user checks
 * {@link #bytesUsed} afterwards.
 */
final class HighBits {
    private static final int WINDOW = 56;

    private final boolean backward;
    private byte[] bytes = new byte[0];
    private int origin;
    private int consumed;

    private HighBits(boolean backward) {
        this.backward = backward;
    }

    static HighBits forward() {
        return new HighBits(false);
    }

    static HighBits backward() {
        return new HighBits(true);
    }

    /** At least 57 bits, from the top down, that follow the first {@code consumed} after {@code start}. */
    static long peekForward(byte[] bytes, int start, int consumed) {
        return UnalignedAccess.loadBigEndian(bytes, start + (consumed >>> 3)) << (consumed & 7);
    }

    static long peekBackward(byte[] bytes, int end, int consumed) {
        return UnalignedAccess.load(bytes, end - 8 - (consumed >>> 3)) << (consumed & 7);
    }

    /** The top bits of a word. It takes two shifts, since Java would ignore one of 64. */
    static int top(long word, int count) {
        return (int) (word >>> 1 >>> ~count);
    }

    /** Maps 0, 1, 2, 3, 4 to 0, -1, 1, -2, 2. */
    static int signed(int value) {
        return (value >>> 1) ^ -(value & 1);
    }

    void open(Region region) {
        bytes = region.bytes();
        origin = backward ? region.end() : region.start();
        consumed = 0;
    }

    int consumed() {
        return consumed;
    }

    int bytesUsed() {
        return (consumed + 7) >>> 3;
    }

    void skip(int count) {
        consumed += count;
    }

    long peek() {
        return backward ? peekBackward(bytes, origin, consumed) : peekForward(bytes, origin, consumed);
    }

    int bits(int count) {
        int value = top(peek(), count);
        consumed += count;
        return value;
    }

    boolean flag() {
        return bits(1) != 0;
    }

    int unary(int most) {
        int zeros = Long.numberOfLeadingZeros(peek());
        require(zeros <= most, "a unary code is too long");
        consumed += zeros + 1;
        return zeros;
    }

    /** Reads a series of unary codes, a word at a time. No valid code is as long as a word. */
    void unaries(int[] into, int count) {
        int done = 0;
        while (done < count) {
            // Reversed, each code's closing bit is found and cleared in one step.
            long ones = Long.reverse(peek()) & (1L << WINDOW) - 1;
            require(ones != 0, "a unary code is too long");
            int stop = Math.min(count, done + Long.bitCount(ones));
            int next = 0;
            for (; done - stop < 0; done++) {
                int one = Long.numberOfTrailingZeros(ones);
                into[done] = one - next;
                next = one + 1;
                ones &= ones - 1;
            }
            consumed += next;
        }
    }

    int expGolomb(int order, int mostZeros) {
        int width = unary(mostZeros) + order;
        return (1 << width) - (1 << order) + bits(width);
    }

    /** A truncated binary code for a value below {@code bound}. */
    int bounded(int bound) {
        int width = 32 - Integer.numberOfLeadingZeros(bound - 1);
        int shortCodes = (1 << width) - bound;
        int value = bits(width - 1);
        return value < shortCodes ? value : 2 * value + bits(1) - shortCodes;
    }
}
