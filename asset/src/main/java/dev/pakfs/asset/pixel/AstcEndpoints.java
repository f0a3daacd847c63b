package dev.pakfs.asset.pixel;

import java.util.Arrays;

/** The two colours between which the pixels of one partition of an ASTC block lie. */
final class AstcEndpoints {
    private final int[] first = new int[4];
    private final int[] second = new int[4];

    /** How many colour values an endpoint mode takes. */
    static int valueCount(int mode) {
        return 2 * (mode / 4 + 1);
    }

    /** Takes the partition's colour values, which start at {@code at}. The modes for HDR give the error colour. */
    void decode(int mode, int[] values, int at) {
        switch (mode) {
            case 0 -> setGreys(values[at], values[at + 1]);
            case 1 -> {
                int grey = values[at] >> 2 | (values[at + 1] & 0xC0);
                setGreys(grey, grey + (values[at + 1] & 63));
            }
            case 6, 10 -> {
                for (int channel = 0; channel < 3; channel++) {
                    second[channel] = values[at + channel];
                    first[channel] = (second[channel] * values[at + 3]) >> 8;
                }
                first[3] = mode == 10 ? values[at + 4] : 255;
                second[3] = mode == 10 ? values[at + 5] : 255;
            }
            case 4, 5, 8, 9, 12, 13 -> decodePairs(mode, values, at);
            default -> {
                setGreys(255, 255);
                first[1] = 0;
                second[1] = 0;
            }
        }
        for (int channel = 0; channel < 4; channel++) {
            first[channel] = Pixels.clamp(first[channel]);
            second[channel] = Pixels.clamp(second[channel]);
        }
    }

    /** The modes with a pair of values for each channel: both ends or, in the odd modes, a base and an offset. */
    private void decodePairs(int mode, int[] values, int at) {
        setGreys(0, 0);
        for (int channel = 0; channel < (mode / 4 == 2 ? 3 : 4); channel++) {
            int pair = at + 2 * (mode < 8 ? channel / 3 : channel);
            boolean offset = (mode & 1) == 1;
            first[channel] = offset ? values[pair] >> 1 | (values[pair + 1] & 128) : values[pair];
            second[channel] = offset ? first[channel] + (values[pair + 1] << 25 >> 26) : values[pair + 1];
        }
        // Ends in falling order signal "blue contraction", which gives colours near grey one more bit.
        if (mode >= 8 && second[0] + second[1] + second[2] < first[0] + first[1] + first[2]) {
            for (int channel = 0; channel < 4; channel++) {
                int swapped = first[channel];
                first[channel] = channel < 2 ? (second[channel] + second[2]) >> 1 : second[channel];
                second[channel] = channel < 2 ? (swapped + first[2]) >> 1 : swapped;
            }
        }
    }

    private void setGreys(int firstGrey, int secondGrey) {
        Arrays.fill(first, firstGrey);
        Arrays.fill(second, secondGrey);
        first[3] = 255;
        second[3] = 255;
    }

    /** One channel at a weight from 0 to 64. */
    int interpolate(int channel, int weight) {
        return (257 * (first[channel] * (64 - weight) + second[channel] * weight) + 32) >> 14;
    }
}
