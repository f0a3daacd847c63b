package dev.pakfs.codec;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An AES-256 key. Its text form is a placeholder, so that no message or log can leak it. */
public final class AesKey {
    public static final int BYTES = 32;

    private final byte[] bytes;

    public AesKey(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new IllegalArgumentException("an AES-256 key has 32 bytes, not " + bytes.length);
        }
        this.bytes = bytes.clone();
    }

    byte[] bytes() {
        return bytes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AesKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return "(AES key)";
    }
}
