package dev.pakfs.asset.pixel;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The number of levels that ASTC's colour values or weights are quantised to. A value is some low bits and, unless the
 * number is a power of two, a digit in base 3 or 5. Five or three such digits are packed together.
 */
final class AstcRange {
    /** In the order by which blocks number them. */
    static final List<AstcRange> ALL = IntStream.of(
                    2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256)
            .mapToObj(AstcRange::new)
            .toList();

    // How many bits of the packed digits follow each value of a group.
    private static final int[] TRIT_BITS = {2, 2, 1, 2, 1};
    private static final int[] QUINT_BITS = {3, 2, 2};

    private final int levels;
    private final int base;
    private final int lowBits;
    private final int[] colours;
    private final int[] weights;

    private AstcRange(int levels) {
        this.levels = levels;
        lowBits = Integer.numberOfTrailingZeros(levels);
        base = levels >> lowBits;
        colours =
                IntStream.range(0, levels >= 6 ? levels : 0).map(this::toColour).toArray();
        weights = IntStream.range(0, levels <= 32 ? levels : 0)
                .map(this::toWeight)
                .toArray();
    }

    int levels() {
        return levels;
    }

    /** How many bits that many values take. */
    int bits(int count) {
        return count * lowBits + (base == 3 ? (8 * count + 4) / 5 : base == 5 ? (7 * count + 2) / 3 : 0);
    }

    /** Reads colour values, scaled to 0 to 255. */
    void readColours(AstcBlock block, int first, int count, int[] into) {
        read(block, first, count, colours, into);
    }

    /** Reads the block's weights, scaled to 0 to 64. */
    void readWeights(AstcBlock block, int count, int[] into) {
        read(block.reversed(), 0, count, weights, into);
    }

    private void read(AstcBlock block, int first, int count, int[] scaled, int[] into) {
        int[] digitBits = base == 3 ? TRIT_BITS : QUINT_BITS;
        int at = first;
        for (int start = 0; start < count; start += digitBits.length) {
            int inGroup = Math.min(digitBits.length, count - start);
            int packed = 0;
            for (int i = 0, filled = 0; i < inGroup; i++) {
                int width = base == 1 ? 0 : digitBits[i];
                into[start + i] = block.bits(at, lowBits);
                packed |= block.bits(at + lowBits, width) << filled;
                filled += width;
                at += lowBits + width;
            }
            int digits = base == 3 ? trits(packed) : base == 5 ? quints(packed) : 0;
            for (int i = 0; i < inGroup; i++, digits >>= 4) {
                into[start + i] = scaled[(digits & 15) << lowBits | into[start + i]];
            }
        }
    }

    /** Five digits in base 3, one to a hex digit, the first lowest. */
    private static int trits(int packed) {
        int rest = packed & 31;
        int upper;
        if (((packed >> 2) & 7) == 7) {
            rest = (packed >> 5) << 2 | (packed & 3);
            upper = 0x22;
        } else {
            upper = ((packed >> 5) & 3) == 3 ? 0x20 | packed >> 7 : (packed >> 7) << 4 | ((packed >> 5) & 3);
        }
        int middle = (rest >> 2) & 3;
        int lower;
        if ((rest & 3) == 3) {
            lower = 0x200 | (rest >> 4) << 4 | Math.min(middle, 2);
        } else {
            lower = middle == 3 ? 0x220 | (rest & 3) : (rest >> 4) << 8 | middle << 4 | (rest & 3);
        }
        return upper << 12 | lower;
    }

    /** Three digits in base 5, likewise. */
    private static int quints(int packed) {
        int rest = packed & 31;
        int last = packed >> 5;
        if ((packed & 6) == 6) {
            if (last == 0) {
                return ((packed & 1) == 1 ? 4 : packed >> 3) << 8 | 0x44;
            }
            rest = (packed & 0x19) | (3 - last) << 1;
            last = 4;
        }
        return last << 8 | ((rest & 7) == 5 ? 0x40 | rest >> 3 : (rest >> 3) << 4 | (rest & 7));
    }

    private int toColour(int value) {
        return switch (levels) {
            case 6 -> scale(value, 8, "0", 204);
            case 10 -> scale(value, 8, "0", 113);
            case 12 -> scale(value, 8, "b000b0bb0", 93);
            case 20 -> scale(value, 8, "b0000bb00", 54);
            case 24 -> scale(value, 8, "cb000cbcb", 44);
            case 40 -> scale(value, 8, "cb0000cbc", 26);
            case 48 -> scale(value, 8, "dcb000dcb", 22);
            case 80 -> scale(value, 8, "dcb0000dc", 13);
            case 96 -> scale(value, 8, "edcb000ed", 11);
            case 160 -> scale(value, 8, "edcb0000e", 6);
            case 192 -> scale(value, 8, "fedcb000f", 5);
            default -> repeatBits(value, 8);
        };
    }

    private int toWeight(int value) {
        if (lowBits == 0) {
            return value * 64 / (levels - 1);
        }
        int weight = switch (levels) {
            case 6 -> scale(value, 6, "0", 50);
            case 10 -> scale(value, 6, "0", 28);
            case 12 -> scale(value, 6, "b000b0b", 23);
            case 20 -> scale(value, 6, "b0000b0", 13);
            case 24 -> scale(value, 6, "cb000cb", 11);
            default -> repeatBits(value, 6);
        };
        return weight > 32 ? weight + 1 : weight;
    }

    private int repeatBits(int value, int width) {
        int repeated = 0;
        int filled = 0;
        for (; filled < width; filled += lowBits) {
            repeated = repeated << lowBits | value;
        }
        return repeated >> (filled - width);
    }

    /** The standard's unquantisation. In its {@code pattern}, the letters from "a" name the value's bits from the lowest. */
    private int scale(int value, int width, String pattern, int digitFactor) {
        int spread = pattern.chars()
                .reduce(0, (sum, letter) -> sum << 1 | (letter == '0' ? 0 : (value >> (letter - 'a')) & 1));
        int mirror = (value & 1) == 0 ? 0 : (2 << width) - 1;
        return (mirror & 1 << (width - 1)) | (((value >> lowBits) * digitFactor + spread) ^ mirror) >> 2;
    }
}
