package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.HuffmanGroup.ROUND;
import static dev.pakfs.codec.oodle.OodleChecks.require;

import java.util.Arrays;

/** Huffman arrays: one code, and one group of bit streams or one for each half. */
final class Huffman {
    private final HuffmanTable table = new HuffmanTable();
    private final HuffmanGroup first = new HuffmanGroup();
    private final HuffmanGroup second = new HuffmanGroup();
    private final Region firstData;

    Huffman(DecodeBuffer buffer) {
        firstData = new Region(buffer);
    }

    void decode(Region payload, boolean twoGroups, int to, int size) {
        byte[] bytes = payload.bytes();
        char[] entries = table.entries();
        int only = table.read(payload);
        if (only >= 0) {
            require(payload.isEmpty(), "a Huffman array of one symbol has coded data");
            Arrays.fill(bytes, to, to + size, (byte) only);
        } else if (twoGroups) {
            payload.split(payload.le24(), firstData);
            first.open(firstData);
            second.open(payload);
            int half = (size + 1) / 2;
            int rest = to + size / 2 / ROUND * ROUND;
            decodeTwo(entries, bytes, to, rest, half);
            first.finish(entries, bytes, rest, to + half);
            second.finish(entries, bytes, rest + half, to + size);
        } else {
            first.open(payload);
            int rest = to + size / ROUND * ROUND;
            decodeOne(entries, bytes, to, rest);
            first.finish(entries, bytes, rest, to + size);
        }
    }

    private void decodeOne(char[] entries, byte[] bytes, int to, int end) {
        for (; to < end; to += ROUND) {
            first.round(entries, bytes, to);
        }
    }

    /** Each look-up waits for the one before it in its stream, so the processor gains from having six streams. */
    private void decodeTwo(char[] entries, byte[] bytes, int to, int end, int half) {
        for (; to < end; to += ROUND) {
            first.round(entries, bytes, to);
            second.round(entries, bytes, to + half);
        }
    }
}
