package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;

import java.util.Arrays;

/** Huffman arrays: one code, and one or two groups of three bit streams that take turns to give a symbol. */
final class Huffman {
    /** Five codes fit in each stream's word. */
    private static final int ROUND = 15;

    private final HuffmanTable table = new HuffmanTable();
    private final Region firstGroup;
    private long front;
    private long back;
    private long middle;

    Huffman(Workspace workspace) {
        firstGroup = new Region(workspace);
    }

    void decode(Region payload, boolean twoGroups, int to, int size) {
        int only = table.read(payload);
        if (only >= 0) {
            require(payload.isEmpty(), "a Huffman array of one symbol has coded data");
            Arrays.fill(payload.bytes(), to, to + size, (byte) only);
        } else if (twoGroups) {
            int half = (size + 1) / 2;
            payload.split(payload.le24(), firstGroup);
            decodeGroup(firstGroup, to, to + half);
            decodeGroup(payload, to + half, to + size);
        } else {
            decodeGroup(payload, to, to + size);
        }
    }

    private void decodeGroup(Region group, int to, int end) {
        byte[] bytes = group.bytes();
        front = LowBits.forwardFrom(group.take(group.le16()));
        middle = LowBits.forwardFrom(group.start());
        back = LowBits.backwardFrom(group.end());
        int rest = end - (end - to) % ROUND;
        decodeRounds(bytes, table.entries(), to, rest);
        decodeRest(bytes, table.entries(), rest, end);
        require(
                LowBits.forwardEdge(front) == group.start() && LowBits.meet(middle, back),
                "Huffman data does not fill its space");
    }

    private void decodeRounds(byte[] bytes, char[] entries, int to, int end) {
        long front = this.front;
        long back = this.back;
        long middle = this.middle;
        for (; to < end; to += ROUND) {
            long a = LowBits.loadForward(bytes, front);
            long b = LowBits.loadBackward(bytes, back);
            long c = LowBits.loadForward(bytes, middle);
            a = symbol(a, entries, bytes, to);
            b = symbol(b, entries, bytes, to + 1);
            c = symbol(c, entries, bytes, to + 2);
            a = symbol(a, entries, bytes, to + 3);
            b = symbol(b, entries, bytes, to + 4);
            c = symbol(c, entries, bytes, to + 5);
            a = symbol(a, entries, bytes, to + 6);
            b = symbol(b, entries, bytes, to + 7);
            c = symbol(c, entries, bytes, to + 8);
            a = symbol(a, entries, bytes, to + 9);
            b = symbol(b, entries, bytes, to + 10);
            c = symbol(c, entries, bytes, to + 11);
            front = LowBits.advance(front, symbol(a, entries, bytes, to + 12));
            back = LowBits.advance(back, symbol(b, entries, bytes, to + 13));
            middle = LowBits.advance(middle, symbol(c, entries, bytes, to + 14));
        }
        this.front = front;
        this.back = back;
        this.middle = middle;
    }

    private void decodeRest(byte[] bytes, char[] entries, int to, int end) {
        front = LowBits.advance(front, everyThird(LowBits.loadForward(bytes, front), entries, bytes, to, end));
        back = LowBits.advance(back, everyThird(LowBits.loadBackward(bytes, back), entries, bytes, to + 1, end));
        middle = LowBits.advance(middle, everyThird(LowBits.loadForward(bytes, middle), entries, bytes, to + 2, end));
    }

    private static long everyThird(long word, char[] entries, byte[] bytes, int to, int end) {
        for (; to < end; to += 3) {
            word = symbol(word, entries, bytes, to);
        }
        return word;
    }

    /** Writes one symbol, and gives what is left of the word. Masking by the length spares a bounds check. */
    private static long symbol(long word, char[] entries, byte[] bytes, int to) {
        int entry = entries[(int) word & (entries.length - 1)];
        bytes[to] = (byte) (entry >> 8);
        return word >>> entry;
    }
}
