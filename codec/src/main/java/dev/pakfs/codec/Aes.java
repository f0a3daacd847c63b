package dev.pakfs.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Encrypts and decrypts whole 16-byte units in place. It serves one thread at a time. */
public final class Aes {
    // Small pieces stay in the processor's cache, and get the JDK's intrinsics compiled early.
    private static final int PIECE = 4096;

    private final byte[] in = new byte[PIECE];
    private final byte[] out = new byte[PIECE];
    private @Nullable Cipher cipher;

    /** Decrypts the remaining bytes, and leaves the position where it was. */
    public void decrypt(Encryption encryption, ByteBuffer data) {
        run(Cipher.DECRYPT_MODE, encryption, data);
    }

    public void encrypt(Encryption encryption, ByteBuffer data) {
        run(Cipher.ENCRYPT_MODE, encryption, data);
    }

    /**
     * Whether the decrypted bytes start with a plausible string length, as every index does. This rules out nearly
     * every wrong key by decrypting only 16 bytes, which matters for lists of hundreds of keys.
     */
    public boolean startsWithString(Encryption encryption, byte[] stored) {
        ByteBuffer first = ByteBuffer.wrap(Arrays.copyOf(stored, Encryption.UNIT));
        decrypt(encryption, first);
        int length = first.order(ByteOrder.LITTLE_ENDIAN).getInt();
        return length > -1024 && length < 1024;
    }

    private void run(int direction, Encryption encryption, ByteBuffer data) {
        if (data.remaining() % Encryption.UNIT != 0) {
            throw new IllegalArgumentException(data.remaining() + " bytes are not whole AES units");
        }
        try {
            byte[] counter = encryption.counterBlock();
            String transformation = counter == null ? "AES/ECB/NoPadding" : "AES/CTR/NoPadding";
            if (cipher == null || !cipher.getAlgorithm().equals(transformation)) {
                cipher = Cipher.getInstance(transformation);
            }
            cipher.init(
                    direction,
                    new SecretKeySpec(encryption.key().bytes(), "AES"),
                    counter == null ? null : new IvParameterSpec(counter));
            for (int at = data.position(); at < data.limit(); at += PIECE) {
                int length = Math.min(PIECE, data.limit() - at);
                data.get(at, in, 0, length);
                cipher.update(in, 0, length, out, 0);
                data.put(at, out, 0, length);
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK has no AES-256", e);
        }
    }
}
