package dev.pakfs.asset.pixel;

import static dev.pakfs.asset.pixel.Etc2.bits;

/** Decodes EAC blocks, which hold one channel each: the alpha of ETC2, or eleven bits of red or green. */
final class Eac {
    /** A table's four positive steps, one hex digit each. Its negative steps are their complements. */
    private static final int[] STEPS = {
        0x258E, 0x269C, 0x147C, 0x135C, 0x257B, 0x268A, 0x367A, 0x247A, 0x1579, 0x1479, 0x1379, 0x1469, 0x2369, 0x0129,
        0x3578, 0x2468
    };

    private Eac() {}

    static void r11(byte[] blocks, int from, byte[] rgba, int to, int stride) {
        long red = Etc2.block(blocks, from);
        for (int pixel = 0; pixel < 16; pixel++) {
            Pixels.putGrey(rgba, Etc2.place(pixel, to, stride), channel11(red, pixel));
        }
    }

    static void rg11(byte[] blocks, int from, byte[] rgba, int to, int stride) {
        long red = Etc2.block(blocks, from);
        long green = Etc2.block(blocks, from + 8);
        for (int pixel = 0; pixel < 16; pixel++) {
            Pixels.putNormal(rgba, Etc2.place(pixel, to, stride), channel11(red, pixel), channel11(green, pixel));
        }
    }

    static int alpha(long block, int pixel) {
        return Pixels.clamp(bits(block, 63, 56) + step(block, pixel) * bits(block, 55, 52));
    }

    /** The eleven-bit value, rounded to eight. */
    private static int channel11(long block, int pixel) {
        int value = 8 * bits(block, 63, 56) + 4 + step(block, pixel) * Math.max(8 * bits(block, 55, 52), 1);
        return Pixels.clamp((value * 255 + 1023) / 2047);
    }

    private static int step(long block, int pixel) {
        int index = bits(block, 47 - 3 * pixel, 45 - 3 * pixel);
        int step = (STEPS[bits(block, 51, 48)] >> (12 - 4 * (index & 3))) & 15;
        return index < 4 ? ~step : step;
    }
}
