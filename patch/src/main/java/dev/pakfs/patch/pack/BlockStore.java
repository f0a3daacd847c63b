package dev.pakfs.patch.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Blake3;
import dev.pakfs.codec.Compressor;
import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.KeyedHash;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Store;
import dev.pakfs.vfs.write.EncodedFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Compresses blocks through a {@link Store}. A key is the SHA-256 of the encoder's fingerprint and the plain bytes, so a
 * name plays no part, and what the store holds never changes the output. Any thread may use it.
 */
final class BlockStore {
    private static final String VERSION = "pakfs block 1";
    private static final int PROBE = 1 << 15;
    private static final long NO_PART = -1;

    private final @Nullable Store store;
    private final Compressor compressor;
    private final @Nullable AesKey aesKey;
    private final byte[] fingerprint;
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    /** With an {@code aesKey} the values are encrypted, so that an encrypted build leaves no plain copy behind. */
    BlockStore(@Nullable Store store, Compressor compressor, int level, @Nullable AesKey aesKey) {
        this.store = store;
        this.compressor = compressor;
        this.aesKey = aesKey;
        // Libraries and their releases compress differently, so the output for a fixed sample identifies the encoder.
        var random = new Random(1);
        byte[] probe = new byte[PROBE];
        for (int i = 0; i < PROBE; i++) {
            probe[i] = i < 1024 || random.nextInt(12) == 0
                    ? (byte) random.nextInt(1 + i % 200)
                    : probe[i - 1 - i / 32 * 131 % 1000];
        }
        MessageDigest digest = sha256();
        digest.update((VERSION + " " + compressor.codec() + " " + level).getBytes(UTF_8));
        digest.update(aesKey == null ? new byte[0] : new KeyedHash(aesKey, VERSION).finish(AesKey.BYTES));
        this.fingerprint = digest.digest(compressor.compress(probe));
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    long hits() {
        return hits.sum();
    }

    long misses() {
        return misses.sum();
    }

    byte[] keyOf(byte[] plain, MessageDigest sha256) {
        sha256.update(fingerprint);
        Sha1.update(sha256, plain, plain.length);
        return sha256.digest();
    }

    /**
     * A value also keeps the block's part of the BLAKE3 hash, which holds as long as the block lies at the same
     * {@code position} in its file.
     */
    EncodedFile.Piece compress(byte[] key, byte[] plain, long position, boolean wantsPart) {
        byte[] value = store == null ? null : decrypt(store.get(key));
        long partAt = value == null || value.length <= Long.BYTES ? NO_PART : ByteReader.i64(value, 0);
        int start = Long.BYTES + (partAt == NO_PART ? 0 : Blake3.PART_BYTES);
        boolean hit = value != null && value.length > start;
        byte[] stored =
                value != null && hit ? Arrays.copyOfRange(value, start, value.length) : compressor.compress(plain);
        byte[] part = value != null && hit && partAt == position
                ? Arrays.copyOfRange(value, Long.BYTES, start)
                : wantsPart ? Blake3.part(plain, plain.length, position) : null;
        (hit ? hits : misses).increment();
        if (store != null && !hit) {
            ByteBuffer fresh = ByteBuffer.allocate(Long.BYTES + (part == null ? 0 : part.length) + stored.length)
                    .order(ByteOrder.LITTLE_ENDIAN);
            fresh.putLong(part == null ? NO_PART : position)
                    .put(part == null ? new byte[0] : part)
                    .put(stored);
            store.put(key, encrypt(fresh.array()));
        }
        return new EncodedFile.Piece(plain, stored, compressor.codec(), part);
    }

    /** Pads a value and encrypts it with AES-CTR, and appends the IV and the length before padding. */
    private byte[] encrypt(byte[] value) {
        if (aesKey == null) {
            return value;
        }
        byte[] padded = Encryption.pad(value);
        byte[] iv = KeyedHash.forIvs(aesKey).of(padded, Encryption.IV_BYTES);
        new Aes().encrypt(Encryption.of(aesKey, iv), ByteBuffer.wrap(padded));
        return new ByteWriter().bytes(padded).bytes(iv).i32(value.length).toArray();
    }

    private byte @Nullable [] decrypt(byte @Nullable [] value) {
        if (aesKey == null || value == null) {
            return value;
        }
        int end = value.length - Encryption.IV_BYTES - Integer.BYTES;
        int length = end < 0 ? -1 : ByteReader.i32(value, value.length - Integer.BYTES);
        if (length < 0 || Encryption.padded(length) != end) {
            return null;
        }
        byte[] iv = Arrays.copyOfRange(value, end, end + Encryption.IV_BYTES);
        new Aes().decrypt(Encryption.of(aesKey, iv), ByteBuffer.wrap(value, 0, end));
        return Arrays.copyOf(value, length);
    }
}
