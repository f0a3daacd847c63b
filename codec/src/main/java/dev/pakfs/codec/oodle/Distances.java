package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/** The new match distances of a Kraken or Leviathan chunk: a code for each in an array, and extra bits at the chunk's end. */
final class Distances {
    /** Two fields of this width fit in one load. A wider one would reach beyond the longest stream. */
    private static final int MAX_WIDTH = 28;

    private static final long[] CLASSIC = classicCodes();
    private static final long[] SCALED = scaledCodes();

    private final DecodeBuffer buffer;
    private final ArrayDecoder arrays;
    private final Region codes;
    private final Region remainders;
    private long[] rules = CLASSIC;
    private int scale;
    private int list;

    Distances(DecodeBuffer buffer, ArrayDecoder arrays) {
        this.buffer = buffer;
        this.arrays = arrays;
        codes = new Region(buffer);
        remainders = new Region(buffer);
    }

    /** Where the distances lie in the buffer, as 32-bit values. Their user must refuse one of 0. */
    int start() {
        return list;
    }

    int end() {
        return list + Integer.BYTES * codes.size();
    }

    void readCodes(Region in, int limit) {
        boolean scaled = in.isFlagged();
        rules = scaled ? SCALED : CLASSIC;
        scale = scaled ? in.u8() - 127 : 1;
        arrays.read(in, limit, codes);
        if (scale > 1) {
            arrays.read(in, limit, remainders);
            require(remainders.size() == codes.size(), "distances and their remainders differ in number");
        }
    }

    /** Makes the list. The codes draw their bits from the two ends of the extra bits in turn. */
    void expand(Region extraBits, HighBits forward, HighBits backward) {
        byte[] bytes = buffer.bytes();
        int count = codes.size();
        list = buffer.take(Integer.BYTES * count);
        expandFours(bytes, rules, extraBits, forward, backward, count / 4);
        for (int i = count & ~3; i < count; i++) {
            HighBits in = i % 2 == 0 ? forward : backward;
            long rule = rules[bytes[codes.start() + i] & 0xFF];
            UnalignedAccess.storeInt(bytes, list + Integer.BYTES * i, distance(rule, in.peek()));
            in.skip((byte) rule);
        }
        if (scale > 1) {
            applyScale(bytes, count);
        }
    }

    private void expandFours(byte[] bytes, long[] rules, Region extraBits, HighBits forward, HighBits backward, int n) {
        int front = forward.consumed();
        int back = backward.consumed();
        int start = extraBits.start();
        int end = extraBits.end();
        int from = codes.start();
        int to = list;
        int mask = rules.length - 1;
        for (int stop = from + 4 * n; from < stop; from += 4, to += 16) {
            int four = (int) UnalignedAccess.load(bytes, from);
            long word = HighBits.peekForward(bytes, start, front);
            long first = rules[four & mask];
            long second = rules[four >> 16 & mask];
            UnalignedAccess.storeInt(bytes, to, distance(first, word));
            UnalignedAccess.storeInt(bytes, to + 8, distance(second, word << first));
            front += (byte) (first + second);
            word = HighBits.peekBackward(bytes, end, back);
            first = rules[four >> 8 & mask];
            second = rules[four >> 24 & mask];
            UnalignedAccess.storeInt(bytes, to + 4, distance(first, word));
            UnalignedAccess.storeInt(bytes, to + 12, distance(second, word << first));
            back += (byte) (first + second);
        }
        forward.skip(front - forward.consumed());
        backward.skip(back - backward.consumed());
    }

    private void applyScale(byte[] bytes, int count) {
        int from = remainders.start();
        for (int i = 0; i < count; i++) {
            int at = list + Integer.BYTES * i;
            int quotient = (int) UnalignedAccess.load(bytes, at);
            long distance = (long) quotient * scale + (bytes[from + i] & 0xFF);
            require(distance >>> 31 == 0, "a distance is too large");
            UnalignedAccess.storeInt(bytes, at, (int) distance);
        }
    }

    private static int distance(long rule, long word) {
        return (int) (rule >> 32) + (HighBits.top(word, (int) rule) << ((int) rule >> 8));
    }

    /** Packs the rule for one code: its distance is the base, plus a field of that width shifted left. */
    private static long rule(int base, int width, int shift) {
        return (long) base << 32 | shift << 8 | width;
    }

    /** An impossible code gives a distance that reaches outside any window. */
    private static long impossible() {
        return rule(Integer.MAX_VALUE, 0, 0);
    }

    private static long[] classicCodes() {
        long[] rules = new long[256];
        for (int code = 0; code < 240; code++) {
            int width = code / 16 + 4;
            rules[code] = rule((16 << width) + code % 16 - 248, width, 4);
        }
        for (int code = 240; code < 256; code++) {
            int width = code - 224;
            rules[code] = width <= MAX_WIDTH ? rule((1 << width) + 8_322_816, width, 0) : impossible();
        }
        return rules;
    }

    private static long[] scaledCodes() {
        long[] rules = new long[256];
        for (int code = 0; code < 256; code++) {
            int width = code / 8;
            rules[code] = width <= 26 ? rule(((8 + code % 8) << width) - 8, width, 0) : impossible();
        }
        return rules;
    }
}
