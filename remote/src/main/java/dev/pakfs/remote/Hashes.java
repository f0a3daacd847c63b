package dev.pakfs.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hashes that name pieces and packs. */
final class Hashes {
    static final int BYTES = 32;

    private Hashes() {}

    static byte[] sha256(byte[] bytes, int offset, int length) {
        return of("SHA-256", bytes, offset, length);
    }

    static byte[] sha256(byte[] bytes) {
        return sha256(bytes, 0, bytes.length);
    }

    /** A key for what has no hash of its own. The algorithm differs, so that no piece's bytes can hash to it. */
    static byte[] key(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return of("SHA-512/256", bytes, 0, bytes.length);
    }

    static String hex(byte[] hash) {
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
