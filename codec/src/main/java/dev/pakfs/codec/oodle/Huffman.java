package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;

import java.util.Arrays;

/** Huffman arrays: one code, and one or two groups of three bit streams that take turns to give a symbol. */
final class Huffman {
    /** Five codes fit in each stream's word. */
    private static final int ROUND = 15;

    private final HuffmanTable table = new HuffmanTable();
    private final Region firstGroup;
    private int front;
    private int back;
    private int middle;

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
        int front = this.front;
        int back = this.back;
        int middle = this.middle;
        for (; to < end; to += ROUND) {
            front = five(front, LowBits.loadForward(bytes, front), entries, bytes, to);
            back = five(back, LowBits.loadBackward(bytes, back), entries, bytes, to + 1);
            middle = five(middle, LowBits.loadForward(bytes, middle), entries, bytes, to + 2);
        }
        this.front = front;
        this.back = back;
        this.middle = middle;
    }

    private void decodeRest(byte[] bytes, char[] entries, int to, int end) {
        front += few(LowBits.loadForward(bytes, front), entries, bytes, to, end);
        back += few(LowBits.loadBackward(bytes, back), entries, bytes, to + 1, end);
        middle += few(LowBits.loadForward(bytes, middle), entries, bytes, to + 2, end);
    }

    /** Writes five symbols to every third byte, and gives the bits that they took. */
    private static int five(int cursor, long word, char[] entries, byte[] bytes, int to) {
        int length = symbol(word, entries, bytes, to);
        cursor += length;
        length = symbol(word >>>= length, entries, bytes, to + 3);
        cursor += length;
        length = symbol(word >>>= length, entries, bytes, to + 6);
        cursor += length;
        length = symbol(word >>>= length, entries, bytes, to + 9);
        cursor += length;
        return cursor + symbol(word >>> length, entries, bytes, to + 12);
    }

    private static int few(long word, char[] entries, byte[] bytes, int to, int end) {
        int used = 0;
        for (; to < end; to += 3) {
            used += symbol(word >>> used, entries, bytes, to);
        }
        return used;
    }

    /** Writes one symbol, and gives the length of its code. Masking by the table's size spares a bounds check. */
    private static int symbol(long word, char[] entries, byte[] bytes, int to) {
        int entry = entries[(int) word & (entries.length - 1)];
        bytes[to] = (byte) entry;
        return entry >> 8;
    }
}
