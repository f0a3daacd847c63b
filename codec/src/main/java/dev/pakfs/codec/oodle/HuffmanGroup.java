package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/** Three Huffman bit streams that take turns to give a symbol: from the front, the back and the middle of a region. */
final class HuffmanGroup {
    /** The symbols of one round. Five codes fit in each stream's word. */
    static final int ROUND = 15;

    private int front;
    private int back;
    private int middle;
    private int frontEnd;

    void open(Region group) {
        front = LowBits.forwardFrom(group.take(group.le16()));
        frontEnd = group.start();
        middle = LowBits.forwardFrom(frontEnd);
        back = LowBits.backwardFrom(group.end());
    }

    void round(char[] entries, byte[] bytes, int to) {
        front = decodeFive(front, LowBits.loadForward(bytes, front), entries, bytes, to);
        back = decodeFive(back, LowBits.loadBackward(bytes, back), entries, bytes, to + 1);
        middle = decodeFive(middle, LowBits.loadForward(bytes, middle), entries, bytes, to + 2);
    }

    /** Decodes the last symbols, which are a round at most. */
    void finish(char[] entries, byte[] bytes, int to, int end) {
        front += decodeFew(LowBits.loadForward(bytes, front), entries, bytes, to, end);
        back += decodeFew(LowBits.loadBackward(bytes, back), entries, bytes, to + 1, end);
        middle += decodeFew(LowBits.loadForward(bytes, middle), entries, bytes, to + 2, end);
        require(
                LowBits.forwardEdge(front) == frontEnd && LowBits.meet(middle, back),
                "Huffman data does not fill its space");
    }

    /** Writes five symbols to every third byte, and gives the cursor after them. */
    private static int decodeFive(int cursor, long word, char[] entries, byte[] bytes, int to) {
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

    private static int decodeFew(long word, char[] entries, byte[] bytes, int to, int end) {
        int used = 0;
        for (; to - end < 0; to += 3) {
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
