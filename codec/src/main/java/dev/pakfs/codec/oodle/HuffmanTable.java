package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.corrupt;
import static dev.pakfs.codec.oodle.OodleChecks.require;

import java.util.Arrays;

/** Reads the code lengths of a Huffman array, and builds the table that decodes a symbol in one look-up. */
final class HuffmanTable {
    private static final int MAX_LENGTH = 11;
    private static final int SIZE = 1 << MAX_LENGTH;
    private static final char[] REVERSED = reversedCodes();

    private final HighBits in = HighBits.forward();
    private final Alphabet alphabet = new Alphabet();
    private final int[] counts = new int[MAX_LENGTH + 1];
    private final byte[] symbolsByLength = new byte[(MAX_LENGTH + 1) * 256];
    private final char[] entries = new char[SIZE];

    /** Indexed by the next 11 bits. The low byte is the symbol, and the high one is the length of its code. */
    char[] entries() {
        return entries;
    }

    /** Consumes the table. If it lists just one symbol, there is no code, and that symbol is returned; otherwise -1. */
    int read(Region payload) {
        in.open(payload);
        Arrays.fill(counts, 0);
        int only = -1;
        switch (in.bits(2)) {
            case 0 -> only = readList();
            case 1 -> readRuns();
            case 2 -> readSplit(payload);
            default -> throw corrupt("a Huffman table has an unknown form");
        }
        payload.take(in.bytesUsed());
        if (only < 0) {
            build();
        }
        return only;
    }

    private int readList() {
        int count = in.bits(8);
        if (count == 1) {
            return in.bits(8);
        }
        int width = in.bits(3);
        require(width <= 4, "a Huffman table has too wide a length field");
        int previous = -1;
        for (int i = 0; i < count; i++) {
            int symbol = in.bits(8);
            require(symbol > previous, "a Huffman table lists its symbols out of order");
            add(symbol, in.bits(width) + 1);
            previous = symbol;
        }
        return -1;
    }

    private void readRuns() {
        int lowBits = in.bits(2);
        boolean present = in.flag();
        int average = 32;
        for (int symbol = 0; symbol < 256; present = !present) {
            int end = symbol + in.expGolomb(1, 7) + 1;
            require(end <= 256, "a Huffman table goes past 255");
            for (; present && symbol < end; symbol++) {
                int change = in.unary(20 >> lowBits) << lowBits | in.bits(lowBits);
                int length = ((average + 2) >> 2) + HighBits.signed(change);
                add(symbol, length);
                average = ((3 * average + 2) >> 2) + length;
            }
            symbol = end;
        }
    }

    private void readSplit(Region payload) {
        int lowBits = in.bits(2);
        alphabet.readCodes(in);
        int count = alphabet.size();
        // The symbols come after their lengths' low bits, so those are passed over and revisited.
        int field = in.consumed();
        in.skip(count * lowBits);
        alphabet.readSymbols(in);
        addSplit(payload.bytes(), payload.start(), field, lowBits, count);
    }

    private void addSplit(byte[] bytes, int start, int field, int lowBits, int count) {
        int average = 30;
        int scale = 1 << lowBits;
        long fields = 0;
        for (int i = 0; i < count; i++) {
            if ((i & 15) == 0) {
                fields = HighBits.peekForward(bytes, start, field + i * lowBits) >>> 8;
            }
            // This shifts the next field into the top byte. On JDK 17, a shift by a variable is slower.
            fields = (fields & -1L >>> 8) * scale;
            int change = HighBits.signed(alphabet.unary(i) * scale + (int) (fields >>> 56));
            add(alphabet.symbol(i), (average >> 2) + 1 + change);
            average += change;
        }
    }

    private void add(int symbol, int length) {
        require(length >= 1 && length <= MAX_LENGTH, "a Huffman code length is out of range");
        symbolsByLength[length * 256 + counts[length]++] = (byte) symbol;
    }

    /** Doubling the table for each length repeats the shorter codes, so each code is written only once. */
    private void build() {
        int code = 0;
        for (int length = 1; length <= MAX_LENGTH; length++) {
            int half = 1 << (length - 1);
            System.arraycopy(entries, 0, entries, half, half);
            code = place(length, code);
        }
        require(code == SIZE, "a Huffman code is incomplete");
    }

    private int place(int length, int code) {
        int step = SIZE >> length;
        int count = counts[length];
        require(code + count * step <= SIZE, "a Huffman code is over-subscribed");
        for (int i = 0; i - count < 0; i++, code += step) {
            entries[REVERSED[code]] = (char) (length << 8 | (symbolsByLength[length * 256 + i] & 0xFF));
        }
        return code;
    }

    private static char[] reversedCodes() {
        char[] reversed = new char[SIZE];
        for (int code = 1; code < SIZE; code++) {
            reversed[code] = (char) (reversed[code >> 1] >> 1 | (code & 1) << (MAX_LENGTH - 1));
        }
        return reversed;
    }
}
