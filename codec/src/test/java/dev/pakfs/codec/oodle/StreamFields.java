package dev.pakfs.codec.oodle;

import java.io.ByteArrayOutputStream;

/** Appends the fields of a stream. */
final class StreamFields {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    static byte[] of(int... values) {
        var bytes = new StreamFields();
        for (int value : values) {
            bytes.u8(value);
        }
        return bytes.toArray();
    }

    static byte[] join(byte[]... parts) {
        var bytes = new StreamFields();
        for (byte[] part : parts) {
            bytes.add(part);
        }
        return bytes.toArray();
    }

    StreamFields u8(int value) {
        out.write(value);
        return this;
    }

    StreamFields little(int count, int value) {
        for (int i = 0; i < count; i++) {
            u8(value >> (8 * i));
        }
        return this;
    }

    StreamFields big(int count, long value) {
        for (int i = count - 1; i >= 0; i--) {
            u8((int) (value >> (8 * i)));
        }
        return this;
    }

    StreamFields add(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    StreamFields addReversed(byte[] bytes) {
        for (int i = bytes.length - 1; i >= 0; i--) {
            u8(bytes[i]);
        }
        return this;
    }

    int size() {
        return out.size();
    }

    byte[] toArray() {
        return out.toByteArray();
    }
}
