package dev.pakfs.codec.oodle;

/** Writes a bit stream, one bit at a time. */
final class BitWriter {
    private final StringBuilder bits = new StringBuilder();

    static int log2(int value) {
        return 31 - Integer.numberOfLeadingZeros(value);
    }

    static int zigzag(int value) {
        return value >= 0 ? 2 * value : -2 * value - 1;
    }

    /** The low {@code count} bits of the value, the most significant first. */
    BitWriter put(int count, int value) {
        for (int i = count - 1; i >= 0; i--) {
            bits.append((value >> i) & 1);
        }
        return this;
    }

    BitWriter putLowFirst(int count, int value) {
        return put(count, Integer.reverse(value) >>> (32 - count));
    }

    BitWriter unary(int value) {
        bits.append("0".repeat(value)).append(1);
        return this;
    }

    BitWriter expGolomb(int order, int value) {
        int biased = value + (1 << order);
        return unary(log2(biased) - order).put(log2(biased), biased);
    }

    BitWriter bounded(int bound, int value) {
        int width = log2(bound - 1) + 1;
        int shortCodes = (1 << width) - bound;
        return value < shortCodes ? put(width - 1, value) : put(width, value + shortCodes);
    }

    BitWriter add(BitWriter other) {
        bits.append(other.bits);
        return this;
    }

    /** Fills each byte from its top bit down. */
    byte[] high() {
        return pack(7);
    }

    byte[] low() {
        return pack(0);
    }

    private byte[] pack(int flip) {
        byte[] bytes = new byte[(bits.length() + 7) / 8];
        for (int i = 0; i < bits.length(); i++) {
            bytes[i / 8] |= (byte) ((bits.charAt(i) - '0') << ((i % 8) ^ flip));
        }
        return bytes;
    }
}
