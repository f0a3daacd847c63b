package dev.pakfs.codec.oodle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Writes tANS arrays. The list form holds nine symbols at most. */
record TansWriter(boolean split, int stateBits, int order) {
    byte[] write(byte[] content) {
        int[] weights = weights(content);
        var table = new BitWriter().put(3, stateBits - 8).put(1, split ? 1 : 0);
        table.add(split ? splitTable(weights) : listTable(weights));
        return ArrayWriter.coded(1, content.length, StreamFields.join(table.high(), data(weights, content)));
    }

    private int[] weights(byte[] content) {
        int[] weights = AlphabetBits.histogram(content);
        List<Integer> symbols = lightestFirst(weights);
        int spare = (1 << stateBits) - symbols.size();
        symbols.forEach(symbol -> weights[symbol] = 1 + weights[symbol] * spare / content.length);
        weights[symbols.get(symbols.size() - 1)] +=
                (1 << stateBits) - Arrays.stream(weights).sum();
        return weights;
    }

    private static List<Integer> lightestFirst(int[] weights) {
        return Arrays.stream(AlphabetBits.symbols(weights))
                .boxed()
                .sorted(Comparator.comparingInt(symbol -> weights[symbol]))
                .toList();
    }

    private BitWriter listTable(int[] weights) {
        List<Integer> symbols = lightestFirst(weights);
        int listed = symbols.size() - 1;
        var bits = new BitWriter().put(3, listed - 1).put(4, stateBits);
        int previous = 0;
        for (int symbol : symbols.subList(0, listed)) {
            bits.put(8, symbol).put(stateBits, weights[symbol] - previous);
            previous = weights[symbol];
        }
        return bits.put(8, symbols.get(listed));
    }

    private BitWriter splitTable(int[] weights) {
        AlphabetBits shape = AlphabetBits.of(weights);
        var bits = new BitWriter().put(3, order).add(shape.counts());
        var fields = new BitWriter();
        int average = 6;
        for (int symbol : AlphabetBits.symbols(weights)) {
            int excess = weights[symbol] - 1;
            int expected = average / 4;
            int biased = (excess <= 2 * expected ? BitWriter.zigzag(excess - expected) : excess) + (1 << order);
            bits.unary(BitWriter.log2(biased) - order);
            fields.put(BitWriter.log2(biased), biased);
            average += Math.min(excess, 2 * expected) - expected;
        }
        return bits.add(shape.classes()).add(shape.extras()).add(fields);
    }

    /** For each symbol, its slots in increasing order. */
    private static List<List<Integer>> slots(int[] weights) {
        List<Integer> sequence = new ArrayList<>();
        List<List<Integer>> slots = new ArrayList<>();
        for (int symbol = 0; symbol < 256; symbol++) {
            sequence.addAll(Collections.nCopies(weights[symbol] > 1 ? weights[symbol] : 0, symbol));
            slots.add(new ArrayList<>());
        }
        int slot = 0;
        for (int pass = 0; pass < 4; pass++) {
            for (int i = pass; i < sequence.size(); i += 4) {
                slots.get(sequence.get(i)).add(slot++);
            }
        }
        for (int symbol : AlphabetBits.symbols(weights)) {
            if (weights[symbol] == 1) {
                slots.get(symbol).add(slot++);
            }
        }
        return slots;
    }

    /** Encoding runs backwards from the final states, which are the last five bytes. */
    private byte[] data(int[] weights, byte[] content) {
        List<List<Integer>> slots = slots(weights);
        int coded = content.length - 5;
        int[] states = new int[5];
        Arrays.setAll(states, i -> content[coded + i] & 0xFF);
        BitWriter[] fields = new BitWriter[coded];
        for (int i = coded - 1; i >= 0; i--) {
            int symbol = content[i] & 0xFF;
            int target = states[i % 5] + (1 << stateBits);
            int width = 0;
            while (target >> width >= 2 * weights[symbol]) {
                width++;
            }
            fields[i] = new BitWriter().putLowFirst(width, target);
            states[i % 5] = slots.get(symbol).get((target >> width) - weights[symbol]);
        }
        BitWriter[] streams = {new BitWriter(), new BitWriter()};
        for (int i = 0; i < 5; i++) {
            streams[i % 2].putLowFirst(stateBits, states[i]);
        }
        for (int i = 0; i < coded; i++) {
            streams[i / 5 % 2].add(fields[i]);
        }
        return new StreamFields()
                .add(streams[0].low())
                .addReversed(streams[1].low())
                .toArray();
    }
}
