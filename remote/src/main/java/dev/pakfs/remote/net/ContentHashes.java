package dev.pakfs.remote.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hashes that name pieces and packs. */
public final class ContentHashes {
    public static final int BYTES = 32;

    private ContentHashes() {}

    public static byte[] sha256(byte[] bytes, int offset, int length) {
        return of("SHA-256", bytes, offset, length);
    }

    public static byte[] sha256(byte[] bytes) {
        return sha256(bytes, 0, bytes.length);
    }

    /** A key for what has no hash of its own. The algorithm differs, so that no piece's bytes can hash to it. */
    public static byte[] key(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return of("SHA-512/256", bytes, 0, bytes.length);
    }

    public static String hex(byte[] hash) {
        return HexFormat.of().formatHex(hash);
    }

    static byte[] of(String algorithm, byte[] bytes, int offset, int length) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update(bytes, offset, length);
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
