package dev.pakfs.asset.pixel;

import static dev.pakfs.asset.pixel.Pixels.clamp;

import java.nio.ByteBuffer;

/** Decodes ETC2 colour blocks, which include ETC1. A block is a big-endian number, and its pixels run down the columns. */
final class Etc2 {
    private static final int[] SMALL_STEPS = {2, 5, 9, 13, 18, 24, 33, 47};
    private static final int[] LARGE_STEPS = {8, 17, 29, 42, 60, 80, 106, 183};
    private static final int[] DISTANCES = {3, 6, 11, 16, 23, 32, 41, 64};

    private Etc2() {}

    static void rgba(byte[] blocks, int from, byte[] rgba, int to, int stride) {
        rgb(blocks, from + 8, rgba, to, stride);
        long alpha = block(blocks, from);
        for (int pixel = 0; pixel < 16; pixel++) {
            rgba[place(pixel, to, stride) + 3] = (byte) Eac.alpha(alpha, pixel);
        }
    }

    static void rgb(byte[] blocks, int from, byte[] rgba, int to, int stride) {
        long block = block(blocks, from);
        if (bits(block, 33, 33) == 0) {
            int first = colour4(bits(block, 63, 60), bits(block, 55, 52), bits(block, 47, 44));
            int second = colour4(bits(block, 59, 56), bits(block, 51, 48), bits(block, 43, 40));
            halves(block, first, second, rgba, to, stride);
            return;
        }
        // A second colour that overflows would be useless, so such blocks stand for the other modes.
        int red = secondChannel(block, 63);
        int green = secondChannel(block, 55);
        int blue = secondChannel(block, 47);
        if (red >>> 5 != 0) {
            modeT(block, rgba, to, stride);
        } else if (green >>> 5 != 0) {
            modeH(block, rgba, to, stride);
        } else if (blue >>> 5 != 0) {
            planar(block, rgba, to, stride);
        } else {
            int first = colour5(bits(block, 63, 59), bits(block, 55, 51), bits(block, 47, 43));
            halves(block, first, colour5(red, green, blue), rgba, to, stride);
        }
    }

    /** A channel of five bits plus the signed three that follow it. */
    private static int secondChannel(long block, int high) {
        return bits(block, high, high - 4) + (bits(block, high - 5, high - 7) << 29 >> 29);
    }

    /** Each half of the block has a colour and a table of brightness steps. */
    private static void halves(long block, int first, int second, byte[] rgba, int to, int stride) {
        boolean stacked = bits(block, 32, 32) == 1;
        for (int pixel = 0; pixel < 16; pixel++) {
            boolean inFirst = (stacked ? pixel & 3 : pixel >> 2) < 2;
            int table = inFirst ? bits(block, 39, 37) : bits(block, 36, 34);
            int index = index(block, pixel);
            int step = (index & 1) == 0 ? SMALL_STEPS[table] : LARGE_STEPS[table];
            put(rgba, place(pixel, to, stride), inFirst ? first : second, index < 2 ? step : -step);
        }
    }

    private static void modeT(long block, byte[] rgba, int to, int stride) {
        int first = colour4(bits(block, 60, 59) << 2 | bits(block, 57, 56), bits(block, 55, 52), bits(block, 51, 48));
        int second = colour4(bits(block, 47, 44), bits(block, 43, 40), bits(block, 39, 36));
        int distance = DISTANCES[bits(block, 35, 34) << 1 | bits(block, 32, 32)];
        for (int pixel = 0; pixel < 16; pixel++) {
            int index = index(block, pixel);
            put(rgba, place(pixel, to, stride), index == 0 ? first : second, index == 0 ? 0 : (2 - index) * distance);
        }
    }

    private static void modeH(long block, byte[] rgba, int to, int stride) {
        int first = colour4(
                bits(block, 62, 59),
                bits(block, 58, 56) << 1 | bits(block, 52, 52),
                bits(block, 51, 51) << 3 | bits(block, 49, 47));
        int second = colour4(bits(block, 46, 43), bits(block, 42, 39), bits(block, 38, 35));
        int distance = DISTANCES[bits(block, 34, 34) << 2 | bits(block, 32, 32) << 1 | (first >= second ? 1 : 0)];
        for (int pixel = 0; pixel < 16; pixel++) {
            int index = index(block, pixel);
            put(rgba, place(pixel, to, stride), index < 2 ? first : second, (index & 1) == 0 ? distance : -distance);
        }
    }

    /** The block is a gradient, given by its colours at the origin, at the right and at the bottom. */
    private static void planar(long block, byte[] rgba, int to, int stride) {
        int origin = colour676(
                bits(block, 62, 57),
                bits(block, 56, 56) << 6 | bits(block, 54, 49),
                bits(block, 48, 48) << 5 | bits(block, 44, 43) << 3 | bits(block, 41, 39));
        int right = colour676(bits(block, 38, 34) << 1 | bits(block, 32, 32), bits(block, 31, 25), bits(block, 24, 19));
        int bottom = colour676(bits(block, 18, 13), bits(block, 12, 6), bits(block, 5, 0));
        for (int pixel = 0; pixel < 16; pixel++) {
            int at = place(pixel, to, stride);
            for (int shift = 16; shift >= 0; shift -= 8) {
                int start = (origin >> shift) & 0xFF;
                int across = (pixel >> 2) * (((right >> shift) & 0xFF) - start);
                int down = (pixel & 3) * (((bottom >> shift) & 0xFF) - start);
                rgba[at++] = (byte) clamp((across + down + 4 * start + 2) >> 2);
            }
            rgba[at] = (byte) 255;
        }
    }

    private static int index(long block, int pixel) {
        return bits(block, 16 + pixel, 16 + pixel) << 1 | bits(block, pixel, pixel);
    }

    private static void put(byte[] rgba, int at, int colour, int step) {
        Pixels.put(
                rgba,
                at,
                clamp((colour >> 16) + step),
                clamp(((colour >> 8) & 0xFF) + step),
                clamp((colour & 0xFF) + step),
                255);
    }

    // These widen channels of that many bits to 0xRRGGBB.
    private static int colour4(int red, int green, int blue) {
        return (red << 16 | green << 8 | blue) * 17;
    }

    private static int colour5(int red, int green, int blue) {
        return widen(red, 5) << 16 | widen(green, 5) << 8 | widen(blue, 5);
    }

    private static int colour676(int red, int green, int blue) {
        return widen(red, 6) << 16 | widen(green, 7) << 8 | widen(blue, 6);
    }

    private static int widen(int value, int width) {
        return value << (8 - width) | value >> (2 * width - 8);
    }

    static long block(byte[] blocks, int from) {
        return ByteBuffer.wrap(blocks).getLong(from);
    }

    static int bits(long block, int high, int low) {
        return (int) (block >>> low) & ((2 << (high - low)) - 1);
    }

    /** Where a pixel of the block lies in the output. */
    static int place(int pixel, int to, int stride) {
        return to + (pixel & 3) * stride + (pixel >> 2) * 4;
    }
}
