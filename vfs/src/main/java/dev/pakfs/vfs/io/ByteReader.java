package dev.pakfs.vfs.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;

/** Reads the engine's little-endian structures. Bounds are checked here, so that no parser can forget them. */
public final class ByteReader {
    private static final int MAX_STRING = 1 << 16;

    private final byte[] data;
    private final Function<String, PakfsException> failure;
    private int position;

    /** {@code failure} turns a problem into an exception that names the structure being read. */
    public ByteReader(byte[] data, Function<String, PakfsException> failure) {
        this.data = data;
        this.failure = failure;
    }

    public PakfsException fail(String problem) {
        return failure.apply(problem);
    }

    public byte[] data() {
        return data;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return data.length - position;
    }

    public ByteReader seek(long target) throws PakfsException {
        if (target < 0 || target > data.length) {
            throw fail("offset " + target + " lies outside its " + data.length + " bytes");
        }
        position = (int) target;
        return this;
    }

    /** Skips some bytes, and returns the offset at which they start. */
    public int skip(long length) throws PakfsException {
        if (length < 0 || length > remaining()) {
            throw fail(length + " bytes are needed at offset " + position + ", but " + remaining() + " are left");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    public byte[] bytes(int length) throws PakfsException {
        int start = skip(length);
        return Arrays.copyOfRange(data, start, start + length);
    }

    public int u8() throws PakfsException {
        return data[skip(1)] & 0xFF;
    }

    public int i32() throws PakfsException {
        return i32(data, skip(4));
    }

    public long u32() throws PakfsException {
        return Integer.toUnsignedLong(i32());
    }

    public long i64() throws PakfsException {
        return i64(data, skip(8));
    }

    /** Reads with no bounds check, from a table whose length has been checked. */
    public static int i32(byte[] table, int at) {
        return (table[at] & 0xFF) | (table[at + 1] & 0xFF) << 8 | (table[at + 2] & 0xFF) << 16 | table[at + 3] << 24;
    }

    public static long i64(byte[] table, int at) {
        return Integer.toUnsignedLong(i32(table, at)) | (long) i32(table, at + 4) << 32;
    }

    public boolean bool32() throws PakfsException {
        int value = i32();
        if (value != 0 && value != 1) {
            throw fail("a flag has the value " + value);
        }
        return value == 1;
    }

    /** A count that is safe to allocate for: that many items of the smallest size fit in what is left. */
    public int count(int smallestItem) throws PakfsException {
        int count = i32();
        if (count < 0 || (long) count * smallestItem > remaining()) {
            throw fail("a count of " + Integer.toUnsignedString(count) + " does not fit in " + remaining() + " bytes");
        }
        return count;
    }

    /** The engine's FString: narrow or UTF-16, with a terminator. */
    public String string() throws PakfsException {
        int length = i32();
        if (length == 0) {
            return "";
        }
        if (length > MAX_STRING || length < -MAX_STRING) {
            throw fail("a string claims " + length + " characters");
        }
        int width = length < 0 ? 2 : 1;
        int start = skip((long) Math.abs(length) * width);
        if (data[position - 1] != 0 || data[position - width] != 0) {
            throw fail("a string has no terminator");
        }
        int size = position - width - start;
        return length < 0 ? new String(data, start, size, UTF_16LE) : narrow(data, start, size);
    }

    /** A name in a slot of fixed size, padded with zeros. */
    public String padded(int slot) throws PakfsException {
        int start = skip(slot);
        int end = start;
        while (end < position && data[end] != 0) {
            end++;
        }
        return new String(data, start, end - start, ISO_8859_1);
    }

    /** The engine means Latin-1, but other packers write UTF-8, which Latin-1 text hardly ever looks like. */
    public static String narrow(byte[] bytes, int start, int length) {
        String text = new String(bytes, start, length, UTF_8);
        boolean wellFormed = text.indexOf('\uFFFD') < 0
                || ByteBuffer.wrap(text.getBytes(UTF_8)).equals(ByteBuffer.wrap(bytes, start, length));
        return wellFormed ? text : new String(bytes, start, length, ISO_8859_1);
    }
}
