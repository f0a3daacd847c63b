package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/**
 * Appends literals and matches. They are written in whole words, so fewer than {@link DecodeBuffer#MARGIN} bytes after
 * them are overwritten; whatever is appended next covers those.
 */
final class LzCopies {
    /** A source that lies at least this far back can be copied a word at a time. */
    static final int WORD = Long.BYTES;

    /** Beyond this length the JDK's wider copy pays for its call. */
    private static final int BULK = 256;

    private static final long TOP_BITS = 0x8080808080808080L;

    private LzCopies() {}

    static long repeated(int value) {
        return (value & 0xFF) * 0x0101010101010101L;
    }

    static void fill(byte[] bytes, int to, int count, long word) {
        int end = to + count;
        do {
            UnalignedAccess.store(bytes, to, word);
            UnalignedAccess.store(bytes, to + WORD, word);
            to += 2 * WORD;
        } while (to - end < 0);
    }

    private static void twoWords(byte[] bytes, int from, int to) {
        UnalignedAccess.copy(bytes, from, to);
        UnalignedAccess.copy(bytes, from + WORD, to + WORD);
    }

    /** Copies any count from a source that is a word or more away. */
    static void words(byte[] bytes, int from, int to, int count) {
        int end = to + count;
        do {
            twoWords(bytes, from, to);
            twoWords(bytes, from + 2 * WORD, to + 2 * WORD);
            from += 4 * WORD;
            to += 4 * WORD;
        } while (to - end < 0);
    }

    static void literals(byte[] bytes, boolean delta, int from, int to, int count, int distance) {
        if (delta) {
            deltas(bytes, from, to, count, distance);
        } else {
            words(bytes, from, to, count);
        }
    }

    /** Appends at most 8 literals. */
    static void fewLiterals(byte[] bytes, boolean delta, int from, int to, int count, int distance) {
        if (!delta) {
            UnalignedAccess.copy(bytes, from, to);
        } else if (distance >= WORD) {
            deltaWord(bytes, from, to, distance);
        } else {
            deltaBytes(bytes, from, to, count, distance);
        }
    }

    /** Appends at most two literals. As deltas they have only one carry between them to cancel. */
    static void twoLiterals(byte[] bytes, boolean delta, int from, int to, int distance) {
        if (!delta) {
            UnalignedAccess.copy(bytes, from, to);
        } else if (distance > 1) {
            long a = UnalignedAccess.load(bytes, from);
            long b = UnalignedAccess.load(bytes, to - distance);
            UnalignedAccess.store(bytes, to, a + b - (((a + b) ^ a ^ b) & 0x100));
        } else {
            deltaBytes(bytes, from, to, 2, distance);
        }
    }

    /** Appends literals that are each added to the byte {@code distance} before it. */
    static void deltas(byte[] bytes, int from, int to, int count, int distance) {
        if (distance < WORD) {
            deltaBytes(bytes, from, to, count, distance);
            return;
        }
        int end = to + count;
        do {
            deltaWord(bytes, from, to, distance);
            from += WORD;
            to += WORD;
        } while (to - end < 0);
    }

    private static void deltaBytes(byte[] bytes, int from, int to, int count, int distance) {
        for (int i = 0; i < count; i++) {
            bytes[to + i] = (byte) (bytes[from + i] + bytes[to + i - distance]);
        }
    }

    /** Eight sums at once: the top bits are left out of the addition, so that no carry crosses to the next byte. */
    private static void deltaWord(byte[] bytes, int from, int to, int distance) {
        long a = UnalignedAccess.load(bytes, from);
        long b = UnalignedAccess.load(bytes, to - distance);
        UnalignedAccess.store(bytes, to, ((a & ~TOP_BITS) + (b & ~TOP_BITS)) ^ ((a ^ b) & TOP_BITS));
    }

    /** Appends a match of 16 bytes at most. */
    static void shortMatch(byte[] bytes, int to, int length, int distance) {
        if (distance >= WORD) {
            twoWords(bytes, to - distance, to);
        } else {
            closeMatch(bytes, to, length, distance);
        }
    }

    static void longMatch(byte[] bytes, int to, int length, int distance) {
        if (length > BULK) {
            bulkMatch(bytes, to, length, distance);
        } else if (distance >= WORD) {
            words(bytes, to - distance, to, length);
        } else {
            closeMatch(bytes, to, length, distance);
        }
    }

    /** Real matches this close never overlap themselves, so in practice the hot loops stay free of calls. */
    private static void closeMatch(byte[] bytes, int to, int length, int distance) {
        if (length <= distance && distance > 0) {
            UnalignedAccess.copy(bytes, to - distance, to);
        } else {
            bulkMatch(bytes, to, length, distance);
        }
    }

    /** Appends any match with the JDK's copy. A match that overlaps itself is copied in doubling steps. */
    static void bulkMatch(byte[] bytes, int to, int length, int distance) {
        require(distance > 0, "a match has no distance");
        int from = to - distance;
        for (int end = to + length; to < end; ) {
            int count = Math.min(to - from, end - to);
            System.arraycopy(bytes, from, bytes, to, count);
            to += count;
        }
    }
}
