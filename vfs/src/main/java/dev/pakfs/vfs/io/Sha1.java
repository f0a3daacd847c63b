package dev.pakfs.vfs.io;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** The hash of pak indexes and entries, and of old IoStore chunks. */
public final class Sha1 {
    public static final int BYTES = 20;

    private Sha1() {}

    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-1");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-1", e);
        }
    }

    public static byte[] of(byte[] bytes) {
        MessageDigest digest = newDigest();
        update(digest, bytes, bytes.length);
        return digest.digest();
    }

    /** Hashes in small pieces, because the JDK's intrinsics, for any digest, are used only once their caller has been compiled. */
    public static void update(MessageDigest digest, byte[] bytes, int length) {
        for (int at = 0; at < length; at += 4096) {
            digest.update(bytes, at, Math.min(4096, length - at));
        }
    }

    public static byte[] of(Content content) throws PakfsException {
        MessageDigest digest = newDigest();
        content.forEachPiece((bytes, length) -> digest.update(bytes, 0, length));
        return digest.digest();
    }

    /** Some packers write zeros in place of a hash. */
    public static boolean isAbsent(byte[] hash) {
        return Arrays.equals(hash, new byte[BYTES]);
    }
}
