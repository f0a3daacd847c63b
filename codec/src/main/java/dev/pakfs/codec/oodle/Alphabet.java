package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/**
 * What the split tables of Huffman and tANS share: which byte values occur, as runs and gaps, and a unary code for
 * each. The two differ in where the sizes of the runs lie, so reading takes two calls.
 */
final class Alphabet {
    private final int[] unaries = new int[512];
    private final byte[] symbols = new byte[256 + Long.BYTES];
    private int size;
    private int spans;

    void readCodes(HighBits in) {
        size = in.bits(8) + 1;
        require(size >= 2, "a code table has only one symbol");
        spans = size == 256 ? 0 : in.bounded(2 * Math.min(size, 257 - size));
        in.unaries(unaries, size + spans);
    }

    void readSymbols(HighBits in) {
        int next = size;
        int value = spans % 2 == 1 ? span(in, unaries[next++] + 1) - 1 : 0;
        int found = 0;
        while (next < size + spans) {
            int run = span(in, unaries[next++]);
            require(found + run < size, "an alphabet has too many symbols");
            addRun(found, value, run);
            found += run;
            value += run + span(in, unaries[next++] + 1) - 1;
        }
        addRun(found, value, size - found);
    }

    private static int span(HighBits in, int width) {
        require(width <= 8, "an alphabet has too long a run or gap");
        return (1 << width) + in.bits(width);
    }

    private void addRun(int index, int value, int count) {
        require(value + count <= 256, "an alphabet goes past 255");
        // Carries can spoil only the bytes past the run, which are overwritten or unused.
        long eight = 0x0706050403020100L + LzCopies.repeated(value);
        int end = index + count;
        do {
            UnalignedAccess.store(symbols, index, eight);
            eight += 0x0808080808080808L;
            index += Long.BYTES;
        } while (index - end < 0);
    }

    int size() {
        return size;
    }

    int symbol(int index) {
        return symbols[index] & 0xFF;
    }

    int unary(int index) {
        return unaries[index];
    }
}
