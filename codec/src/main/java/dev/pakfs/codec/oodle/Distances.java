package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/** The new match distances of a Kraken or Leviathan chunk: a code for each in an array, and extra bits in the tail. */
final class Distances {
    /** Two fields of this width fit in one load. A wider one would reach beyond the longest stream. */
    private static final int WIDEST = 28;

    private static final long[] CLASSIC = classicCodes();
    private static final long[] SCALED = scaledCodes();

    private final DecodeBuffer workspace;
    private final ArrayDecoder arrays;
    private final Region codes;
    private final Region remainders;
    private long[] meanings = CLASSIC;
    private int scale;
    private int list;

    Distances(DecodeBuffer workspace, ArrayDecoder arrays) {
        this.workspace = workspace;
        this.arrays = arrays;
        codes = new Region(workspace);
        remainders = new Region(workspace);
    }

    /** Where the distances lie in the workspace, as 32-bit values. Their user must refuse one of 0. */
    int start() {
        return list;
    }

    int end() {
        return list + Integer.BYTES * codes.size();
    }

    void readCodes(Region in, int limit) {
        boolean scaled = in.isFlagged();
        meanings = scaled ? SCALED : CLASSIC;
        scale = scaled ? in.u8() - 127 : 1;
        arrays.read(in, limit, codes);
        if (scale > 1) {
            arrays.read(in, limit, remainders);
            require(remainders.size() == codes.size(), "distances and their remainders differ in number");
        }
    }

    /** Makes the list. The codes draw their bits from the two ends of the tail in turn. */
    void expand(Region tail, HighBits forward, HighBits backward) {
        byte[] bytes = workspace.bytes();
        int count = codes.size();
        list = workspace.take(Integer.BYTES * count);
        expandFours(bytes, meanings, tail, forward, backward, count / 4);
        for (int i = count & ~3; i < count; i++) {
            HighBits in = i % 2 == 0 ? forward : backward;
            long meaning = meanings[bytes[codes.start() + i] & 0xFF];
            UnalignedAccess.storeInt(bytes, list + Integer.BYTES * i, distance(meaning, in.peek()));
            in.skip((byte) meaning);
        }
        if (scale > 1) {
            applyScale(bytes, count);
        }
    }

    private void expandFours(byte[] bytes, long[] meanings, Region tail, HighBits forward, HighBits backward, int n) {
        int front = forward.consumed();
        int back = backward.consumed();
        int start = tail.start();
        int end = tail.end();
        int from = codes.start();
        int to = list;
        int mask = meanings.length - 1;
        for (int stop = from + 4 * n; from < stop; from += 4, to += 16) {
            int four = (int) UnalignedAccess.load(bytes, from);
            long word = HighBits.peekForward(bytes, start, front);
            long first = meanings[four & mask];
            long second = meanings[four >> 16 & mask];
            UnalignedAccess.storeInt(bytes, to, distance(first, word));
            UnalignedAccess.storeInt(bytes, to + 8, distance(second, word << first));
            front += (byte) (first + second);
            word = HighBits.peekBackward(bytes, end, back);
            first = meanings[four >> 8 & mask];
            second = meanings[four >> 24 & mask];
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

    private static int distance(long meaning, long word) {
        return (int) (meaning >> 32) + (HighBits.top(word, (int) meaning) << ((int) meaning >> 8));
    }

    /** A distance is the base, plus a field of that width shifted left. */
    private static long meaning(int base, int width, int shift) {
        return (long) base << 32 | shift << 8 | width;
    }

    /** An impossible code gives a distance that reaches outside any window. */
    private static long impossible() {
        return meaning(Integer.MAX_VALUE, 0, 0);
    }

    private static long[] classicCodes() {
        long[] meanings = new long[256];
        for (int code = 0; code < 240; code++) {
            int width = code / 16 + 4;
            meanings[code] = meaning((16 << width) + code % 16 - 248, width, 4);
        }
        for (int code = 240; code < 256; code++) {
            int width = code - 224;
            meanings[code] = width <= WIDEST ? meaning((1 << width) + 8_322_816, width, 0) : impossible();
        }
        return meanings;
    }

    private static long[] scaledCodes() {
        long[] meanings = new long[256];
        for (int code = 0; code < 256; code++) {
            int width = code / 8;
            meanings[code] = width <= 26 ? meaning(((8 + code % 8) << width) - 8, width, 0) : impossible();
        }
        return meanings;
    }
}
