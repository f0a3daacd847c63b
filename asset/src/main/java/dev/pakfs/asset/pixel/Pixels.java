package dev.pakfs.asset.pixel;

import dev.pakfs.vfs.io.ByteReader;

/** How channels of other kinds become 8-bit RGBA. */
final class Pixels {
    private Pixels() {}

    static void put(byte[] rgba, int at, int red, int green, int blue, int alpha) {
        rgba[at] = (byte) red;
        rgba[at + 1] = (byte) green;
        rgba[at + 2] = (byte) blue;
        rgba[at + 3] = (byte) alpha;
    }

    static void putGrey(byte[] rgba, int at, int grey) {
        put(rgba, at, grey, grey, grey, 255);
    }

    /** A normal map stores X and Y, and its Z follows from the vector's length of one. */
    static void putNormal(byte[] rgba, int at, int red, int green) {
        double x = red / 127.5 - 1;
        double y = green / 127.5 - 1;
        put(rgba, at, red, green, (int) (127.5 * (1 + Math.sqrt(Math.max(0, 1 - x * x - y * y))) + 0.5), 255);
    }

    static int clamp(int value) {
        return Math.max(0, Math.min(255, value));
    }

    static int fromUnsigned16(byte[] bytes, int at) {
        return (unsigned16(bytes, at) + 128) / 257;
    }

    /** Values outside 0 to 1 are clamped, and NaN is 0. */
    static int fromFloat(byte[] bytes, int at) {
        return fromFloat(Float.intBitsToFloat(ByteReader.i32(bytes, at)));
    }

    static int fromHalf(byte[] bytes, int at) {
        int half = unsigned16(bytes, at);
        boolean negativeOrNan = half > 0x7C00;
        // Shifted into a float's fields, a half is too small by the difference of the two exponents' biases.
        return negativeOrNan ? 0 : fromFloat(Float.intBitsToFloat(half << 13) * 0x1p112f);
    }

    private static int fromFloat(float value) {
        return clamp(Math.round(value * 255));
    }

    private static int unsigned16(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
    }
}
