package dev.pakfs.codec.oodle;

import java.util.Arrays;

/** Writes array headers, and the array types that need no bit streams. */
final class ArrayWriter {
    private ArrayWriter() {}

    static byte[] raw(byte[] content) {
        return new StreamFields().big(3, content.length).add(content).toArray();
    }

    static byte[] briefRaw(byte[] content) {
        return new StreamFields().big(2, 0x8000 | content.length).add(content).toArray();
    }

    static byte[] coded(int type, int size, byte[] payload) {
        long header = (long) type << 36 | (size - 1L) << 18 | payload.length;
        return new StreamFields().big(5, header).add(payload).toArray();
    }

    static byte[] briefCoded(int type, int size, byte[] payload) {
        int header = (8 + type) << 20 | (size - payload.length - 1) << 10 | payload.length;
        return new StreamFields().big(3, header).add(payload).toArray();
    }

    static byte[] payloadOf(byte[] coded) {
        return Arrays.copyOfRange(coded, 5, coded.length);
    }

    static byte[] fill(int value, int size) {
        return coded(3, size, StreamFields.of(value));
    }

    static byte[] concatenation(int size, byte[]... arrays) {
        return coded(5, size, StreamFields.join(StreamFields.of(arrays.length), StreamFields.join(arrays)));
    }

    /** Huffman where that saves space, and raw otherwise. */
    static byte[] packed(byte[] content) {
        if (AlphabetBits.symbols(AlphabetBits.histogram(content)).length < 2) {
            return raw(content);
        }
        byte[] coded = new HuffmanWriter(HuffmanWriter.Form.SPLIT, 1, content.length > 2000).write(content);
        return coded.length < content.length ? coded : raw(content);
    }
}
