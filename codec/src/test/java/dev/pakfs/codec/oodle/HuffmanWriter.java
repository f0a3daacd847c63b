package dev.pakfs.codec.oodle;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Writes Huffman arrays, of content with two symbols or more. */
record HuffmanWriter(Form form, int lowBits, boolean twoGroups) {
    enum Form {
        LIST,
        RUNS,
        SPLIT
    }

    byte[] write(byte[] content) {
        int[] lengths = lengths(AlphabetBits.histogram(content));
        var payload = new StreamFields().add(table(lengths).high());
        if (twoGroups) {
            int half = (content.length + 1) / 2;
            byte[] first = group(lengths, Arrays.copyOf(content, half));
            payload.little(3, first.length).add(first);
            payload.add(group(lengths, Arrays.copyOfRange(content, half, content.length)));
        } else {
            payload.add(group(lengths, content));
        }
        return ArrayWriter.coded(twoGroups ? 4 : 2, content.length, payload.toArray());
    }

    BitWriter table(int[] lengths) {
        var bits = new BitWriter().put(2, form == Form.LIST ? 0 : form == Form.RUNS ? 1 : 2);
        return switch (form) {
            case LIST -> list(bits, lengths);
            case RUNS -> runs(bits, lengths);
            case SPLIT -> split(bits, lengths);
        };
    }

    private static BitWriter list(BitWriter bits, int[] lengths) {
        int[] symbols = AlphabetBits.symbols(lengths);
        int width = BitWriter.log2(Arrays.stream(lengths).max().orElseThrow() - 1) + 1;
        bits.put(8, symbols.length).put(3, width);
        for (int symbol : symbols) {
            bits.put(8, symbol).put(width, lengths[symbol] - 1);
        }
        return bits;
    }

    private BitWriter runs(BitWriter bits, int[] lengths) {
        bits.put(2, lowBits).put(1, lengths[0] > 0 ? 1 : 0);
        int average = 32;
        int start = 0;
        for (int size : AlphabetBits.stretches(lengths, 256)) {
            bits.expGolomb(1, size - 1);
            for (int symbol = start; symbol < start + size && lengths[symbol] > 0; symbol++) {
                int change = BitWriter.zigzag(lengths[symbol] - (average + 2) / 4);
                bits.unary(change >> lowBits).put(lowBits, change);
                average = (3 * average + 2) / 4 + lengths[symbol];
            }
            start += size;
        }
        return bits;
    }

    private BitWriter split(BitWriter bits, int[] lengths) {
        AlphabetBits shape = AlphabetBits.of(lengths);
        bits.put(2, lowBits).add(shape.counts());
        var fields = new BitWriter();
        int average = 30;
        for (int symbol : AlphabetBits.symbols(lengths)) {
            int change = lengths[symbol] - 1 - average / 4;
            bits.unary(BitWriter.zigzag(change) >> lowBits);
            fields.put(lowBits, BitWriter.zigzag(change));
            average += change;
        }
        return bits.add(shape.classes()).add(fields).add(shape.extras());
    }

    private static byte[] group(int[] lengths, byte[] content) {
        int[] codes = new int[256];
        int next = 0;
        for (int length = 1; length <= 11; length++, next *= 2) {
            for (int symbol = 0; symbol < 256; symbol++) {
                if (lengths[symbol] == length) {
                    codes[symbol] = next++;
                }
            }
        }
        BitWriter[] streams = {new BitWriter(), new BitWriter(), new BitWriter()};
        for (int i = 0; i < content.length; i++) {
            streams[i % 3].put(lengths[content[i] & 0xFF], codes[content[i] & 0xFF]);
        }
        byte[] front = streams[0].low();
        return new StreamFields()
                .little(2, front.length)
                .add(front)
                .add(streams[2].low())
                .addReversed(streams[1].low())
                .toArray();
    }

    /** Huffman's own method, with rare symbols counted ever higher until no code is too long. */
    private static int[] lengths(int[] counts) {
        for (int floor = 1; ; floor *= 2) {
            int[] lengths = new int[256];
            var trees = new PriorityQueue<>(Comparator.comparingInt(Tree::weight));
            for (int symbol : AlphabetBits.symbols(counts)) {
                trees.add(new Tree(Math.max(floor, counts[symbol]), IntStream.of(symbol)));
            }
            while (trees.size() > 1) {
                Tree a = trees.remove();
                Tree b = trees.remove();
                int[] leaves = IntStream.concat(a.leaves, b.leaves).toArray();
                for (int symbol : leaves) {
                    lengths[symbol]++;
                }
                trees.add(new Tree(a.weight + b.weight, IntStream.of(leaves)));
            }
            if (Arrays.stream(lengths).allMatch(length -> length <= 11)) {
                return lengths;
            }
        }
    }

    private record Tree(int weight, IntStream leaves) {}
}
