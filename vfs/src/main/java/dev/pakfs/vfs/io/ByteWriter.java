package dev.pakfs.vfs.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds the engine's little-endian structures in memory; the counterpart of {@link ByteReader}. */
public final class ByteWriter {
    private byte[] data = new byte[64];
    private int size;

    public int size() {
        return size;
    }

    public byte[] toArray() {
        return Arrays.copyOf(data, size);
    }

    public ByteWriter u8(int value) {
        return littleEndian(value, 1);
    }

    public ByteWriter i32(int value) {
        return littleEndian(value, 4);
    }

    public ByteWriter i64(long value) {
        return littleEndian(value, 8);
    }

    public ByteWriter littleEndian(long value, int width) {
        int at = grow(width);
        for (int i = 0; i < width; i++) {
            data[at + i] = (byte) (value >>> (8 * i));
        }
        return this;
    }

    public ByteWriter bigEndian(long value, int width) {
        return littleEndian(Long.reverseBytes(value) >>> (64 - 8 * width), width);
    }

    public ByteWriter bytes(byte[] bytes) {
        return bytes(bytes, 0, bytes.length);
    }

    public ByteWriter bytes(byte[] bytes, int start, int length) {
        int at = grow(length);
        System.arraycopy(bytes, start, data, at, length);
        return this;
    }

    public ByteWriter zeros(int length) {
        grow(length);
        return this;
    }

    /** The engine's FString: narrow if it is ASCII, and UTF-16 otherwise. */
    public ByteWriter string(String text) {
        if (text.isEmpty()) {
            return i32(0);
        }
        byte[] narrow = text.getBytes(UTF_8);
        return narrow.length == text.length()
                ? i32(text.length() + 1).bytes(narrow).zeros(1)
                : i32(-text.length() - 1).bytes(text.getBytes(UTF_16LE)).zeros(2);
    }

    /** A name in a slot of fixed size, padded with zeros. */
    public ByteWriter padded(String name, int slot) {
        byte[] bytes = name.getBytes(ISO_8859_1);
        if (bytes.length >= slot) {
            throw new IllegalArgumentException("\"" + name + "\" does not fit in " + slot + " bytes");
        }
        return bytes(bytes).zeros(slot - bytes.length);
    }

    private int grow(int length) {
        int start = size;
        size = Math.addExact(size, length);
        if (size > data.length) {
            data = Arrays.copyOf(data, Math.max(size, data.length + (data.length >> 1)));
        }
        return start;
    }
}
