package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

import java.util.Arrays;

/** Reads the weights of a tANS array, and builds its table of states. */
final class TansTable {
    private static final int MAX_SLOTS = 2048;

    private final HighBits in = HighBits.forward();
    private final Alphabet alphabet = new Alphabet();
    private final int[] weights = new int[256];
    private final byte[] sequence = new byte[MAX_SLOTS + DecodeBuffer.MARGIN];
    private final int[] slots = new int[MAX_SLOTS];
    private int stateBits;

    /** From the low byte up: the count of bits to read, the symbol, and the base that those bits are added to. */
    int[] slots() {
        return slots;
    }

    int stateBits() {
        return stateBits;
    }

    void read(Region payload) {
        in.open(payload);
        require(!in.flag(), "a tANS table has its reserved bit set");
        stateBits = 8 + in.bits(2);
        Arrays.fill(weights, 0);
        if (in.flag()) {
            readSplit();
        } else {
            readList();
        }
        payload.take(in.bytesUsed());
        build();
    }

    private void readList() {
        int count = in.bits(3) + 1;
        int width = in.bits(4);
        require(width >= 1 && width <= stateBits, "a tANS table has a weight field of the wrong width");
        int weight = 0;
        int rest = 1 << stateBits;
        for (int i = 0; i < count; i++) {
            int symbol = in.bits(8);
            weight += in.bits(width);
            list(symbol, weight);
            rest -= weight;
        }
        require(rest >= Math.max(2, weight), "tANS weights do not add up");
        list(in.bits(8), rest);
    }

    private void list(int symbol, int weight) {
        require(weight > 0 && weights[symbol] == 0, "a tANS table lists a symbol twice or with no weight");
        weights[symbol] = weight;
    }

    private void readSplit() {
        int order = in.bits(3);
        alphabet.readCodes(in);
        alphabet.readSymbols(in);
        int average = 6;
        int total = 0;
        for (int i = 0; i < alphabet.size(); i++) {
            int width = order + alphabet.unary(i);
            require(width <= 15, "a tANS weight is too large");
            int code = (1 << width) - (1 << order) + in.bits(width);
            int expected = average >> 2;
            int excess = code <= 2 * expected ? expected + HighBits.signed(code) : code;
            average += Math.min(excess, 2 * expected) - expected;
            weights[alphabet.symbol(i)] = excess + 1;
            total += excess + 1;
        }
        require(total == 1 << stateBits, "tANS weights do not add up");
    }

    private void build() {
        int spread = writeSequence();
        int slot = spread;
        for (int symbol = 0; slot < 1 << stateBits; symbol++) {
            if (weights[symbol] == 1) {
                slots[slot++] = symbol << 8 | stateBits;
            }
        }
        slot = 0;
        for (int pass = 0; pass < 4; pass++) {
            slot = assignSlots(pass, spread, slot);
        }
    }

    /** Repeats each symbol of weight 2 or more by its weight, and gives the total. */
    private int writeSequence() {
        int length = 0;
        for (int symbol = 0; symbol < 256; symbol++) {
            int weight = weights[symbol];
            if (weight > 1) {
                LzCopies.fill(sequence, length, weight, LzCopies.repeated(symbol));
                length += weight;
            }
        }
        return length;
    }

    /** Gives every fourth element of the sequence a slot. A symbol's weight counts up to number its slots. */
    private int assignSlots(int first, int length, int slot) {
        int size = 1 << stateBits;
        for (int i = first; i < length; i += 4) {
            int symbol = sequence[i] & 0xFF;
            int number = weights[symbol]++;
            int width = Integer.numberOfLeadingZeros(number) - (31 - stateBits);
            slots[slot++] = ((number << width) - size) << 16 | symbol << 8 | width;
        }
        return slot;
    }
}
