package dev.pakfs.pak;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.KeyedHash;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.write.WriteOptions;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Writes, encrypts and hashes the payload of one entry after another. */
final class PayloadWriter {
    // A whole number of AES units.
    private static final int PIECE = 1 << 18;

    private final OutputFile file;
    private final WriteOptions options;
    private final @Nullable KeyedHash ivs;
    private final Aes aes = new Aes();
    private final MessageDigest hash = Sha1.newDigest();
    private boolean encrypted;
    private long start;
    private long size;

    PayloadWriter(OutputFile file, WriteOptions options) {
        this.file = file;
        this.options = options;
        this.ivs = options.ivs();
    }

    /** Starts a payload, and drops one that was not finished. */
    void start(long position, boolean encrypt) {
        start = position;
        encrypted = encrypt;
        size = 0;
        hash.reset();
        if (ivs != null) {
            ivs.finish(0);
        }
    }

    long size() {
        return size;
    }

    void append(byte[] bytes) throws PakfsException {
        file.write(start + size, bytes);
        size += bytes.length;
        if (!encrypted) {
            Sha1.update(hash, bytes, bytes.length);
        } else if (ivs != null) {
            ivs.update(bytes);
        }
    }

    PakEntry finish(long offset, long plainSize, int method, long[] blockBounds) throws PakfsException {
        byte[] iv = encrypted && ivs != null ? ivs.finish(Encryption.IV_BYTES) : null;
        if (encrypted) {
            encryptInPlace(Encryption.of(requireNonNull(options.key()), iv));
        }
        int blockSize = method == 0 ? 0 : (int) Math.min(options.blockSize(), plainSize);
        int flags = encrypted ? PakEntry.ENCRYPTED : 0;
        return new PakEntry(offset, size, plainSize, method, hash.digest(), blockBounds, flags, blockSize, iv);
    }

    /** A second pass, because under AES-CTR the IV depends on the whole payload. */
    private void encryptInPlace(Encryption encryption) throws PakfsException {
        for (long done = 0; done < size; done += PIECE) {
            int length = (int) Math.min(PIECE, size - done);
            byte[] bytes = Encryption.pad(file.read(start + done, length));
            aes.encrypt(encryption.advancedBy(done), ByteBuffer.wrap(bytes));
            file.write(start + done, bytes);
            // The stored size, and so the hash, takes in the padding of blocks but not that of a stored file.
            Sha1.update(hash, bytes, length);
        }
    }
}
