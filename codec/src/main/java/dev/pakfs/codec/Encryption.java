package dev.pakfs.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How one range of bytes is encrypted: the key and, under AES-CTR, the place in the key stream. */
public final class Encryption {
    public static final int UNIT = 16;
    public static final int IV_BYTES = 12;

    private final AesKey key;
    private final byte @Nullable [] iv;
    private final int counter;

    private Encryption(AesKey key, byte @Nullable [] iv, int counter) {
        this.key = key;
        this.iv = iv;
        this.counter = counter;
    }

    /** AES-CTR from the start of the stream if there is an IV, and AES-ECB otherwise. */
    public static Encryption of(AesKey key, byte @Nullable [] iv) {
        return new Encryption(key, iv, 0);
    }

    /** The size rounded up to whole 16-byte AES units. Both ciphers pad their data so. */
    public static long padded(long size) {
        return (size + UNIT - 1) & -UNIT;
    }

    public static int padded(int size) {
        return (size + UNIT - 1) & -UNIT;
    }

    /** Pads as the engine does, by repeating the first bytes. */
    public static byte[] pad(byte[] data) {
        byte[] padded = Arrays.copyOf(data, padded(data.length));
        for (int i = data.length; i < padded.length; i++) {
            padded[i] = padded[i - data.length];
        }
        return padded;
    }

    /** The encryption of the bytes that lie a whole number of units further on. */
    public Encryption advancedBy(long bytes) {
        return iv == null ? this : new Encryption(key, iv, counter + (int) (bytes / UNIT));
    }

    AesKey key() {
        return key;
    }

    /** The IV and a big-endian counter, or null under AES-ECB. */
    byte @Nullable [] counterBlock() {
        return iv == null
                ? null
                : ByteBuffer.allocate(UNIT).put(iv).putInt(counter).array();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Encryption that
                && counter == that.counter
                && Arrays.equals(iv, that.iv)
                && key.equals(that.key);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(iv) + counter;
    }
}
