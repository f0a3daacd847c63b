package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;

/**
 * Appends literals and matches of any length. They are written in whole words, so less than {@link Workspace#MARGIN}
 * bytes after them are spoilt; whatever is appended next covers those.
 */
final class Copies {
    /** A source that lies at least this far back can be copied a word at a time. */
    static final int WORD = Long.BYTES;

    /** From this length on, the JDK's copy repays the cost of calling it. */
    private static final int BULK = 64;

    private static final long TOP_BITS = 0x8080808080808080L;
    private static final String TOO_LONG = "a copy runs past the end of its output";

    private Copies() {}

    static long repeated(int value) {
        return (value & 0xFF) * 0x0101010101010101L;
    }

    static void fill(byte[] bytes, int to, int count, int value) {
        long word = repeated(value);
        for (int i = 0; i < count; i += WORD) {
            Words.store(bytes, to + i, word);
        }
    }

    static void literals(byte[] bytes, int from, int to, int count, int end) {
        require(count <= end - to, TOO_LONG);
        if (count > BULK) {
            System.arraycopy(bytes, from, bytes, to, count);
        } else {
            words(bytes, from, to, count);
        }
    }

    /** Appends literals that are each added to the byte {@code distance} before it. */
    static void deltas(byte[] bytes, int from, int to, int count, int distance, int end) {
        require(count <= end - to, TOO_LONG);
        if (distance >= WORD) {
            for (int i = 0; i < count; i += WORD) {
                deltaWord(bytes, from + i, to + i, distance);
            }
        } else {
            for (int i = 0; i < count; i++) {
                bytes[to + i] = (byte) (bytes[from + i] + bytes[to + i - distance]);
            }
        }
    }

    /** Eight sums at once: the top bits are left out of the addition, so that no carry crosses to the next byte. */
    static void deltaWord(byte[] bytes, int from, int to, int distance) {
        long a = Words.load(bytes, from);
        long b = Words.load(bytes, to - distance);
        Words.store(bytes, to, ((a & ~TOP_BITS) + (b & ~TOP_BITS)) ^ ((a ^ b) & TOP_BITS));
    }

    /** Right for up to 16 bytes at a distance of a word or more. */
    static void twoWords(byte[] bytes, int from, int to) {
        Words.copy(bytes, from, to);
        Words.copy(bytes, from + WORD, to + WORD);
    }

    static void match(byte[] bytes, int to, int length, int distance, int end) {
        require(length <= end - to, TOO_LONG);
        if (length > BULK || distance < WORD) {
            repeat(bytes, to, length, distance);
        } else {
            words(bytes, to - distance, to, length);
        }
    }

    private static void words(byte[] bytes, int from, int to, int count) {
        int end = to + count;
        do {
            twoWords(bytes, from, to);
            twoWords(bytes, from + 16, to + 16);
            from += 32;
            to += 32;
        } while (to < end);
    }

    /** The JDK's copy does not repeat a pattern, so an overlapping match grows by doubling. */
    private static void repeat(byte[] bytes, int to, int length, int distance) {
        require(distance > 0, "a match has no distance");
        int from = to - distance;
        for (int end = to + length; to < end; ) {
            int count = Math.min(to - from, end - to);
            System.arraycopy(bytes, from, bytes, to, count);
            to += count;
        }
    }
}
