package dev.pakfs.codec.oodle;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** How a split table says which symbols occur: three parts, which each kind of table places in its own way. */
record AlphabetBits(BitWriter counts, BitWriter classes, BitWriter extras) {
    static int[] histogram(byte[] content) {
        int[] counts = new int[256];
        for (byte value : content) {
            counts[value & 0xFF]++;
        }
        return counts;
    }

    /** The symbols whose number is not 0. */
    static int[] symbols(int[] numbers) {
        return IntStream.range(0, 256).filter(symbol -> numbers[symbol] > 0).toArray();
    }

    /** The sizes of the stretches of symbols that are present and absent in turn. */
    static List<Integer> stretches(int[] numbers, int end) {
        List<Integer> sizes = new ArrayList<>();
        int start = 0;
        for (int symbol = 1; symbol <= end; symbol++) {
            if (symbol == end || (numbers[symbol] > 0) != (numbers[start] > 0)) {
                sizes.add(symbol - start);
                start = symbol;
            }
        }
        return sizes;
    }

    static AlphabetBits of(int[] numbers) {
        int[] symbols = symbols(numbers);
        List<Integer> sizes = stretches(numbers, symbols[symbols.length - 1] + 1);
        var shape = new AlphabetBits(new BitWriter().put(8, symbols.length - 1), new BitWriter(), new BitWriter());
        if (symbols.length < 256) {
            shape.counts.bounded(2 * Math.min(symbols.length, 257 - symbols.length), sizes.size() - 1);
        }
        int gap = numbers[0] > 0 ? 0 : 1;
        for (int size : sizes.subList(0, sizes.size() - 1)) {
            int width = BitWriter.log2(size + gap);
            shape.classes.unary(width - gap);
            shape.extras.put(width, size + gap);
            gap ^= 1;
        }
        return shape;
    }
}
