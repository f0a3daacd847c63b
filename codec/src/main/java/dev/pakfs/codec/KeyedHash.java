package dev.pakfs.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA-256 under a key that is derived from an AES key and a purpose. It serves one thread at a time. */
public final class KeyedHash {
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    public KeyedHash(AesKey key, String purpose) {
        mac = start(start(key.bytes()).doFinal(purpose.getBytes(US_ASCII)));
    }

    /** Derives AES-CTR IVs from the plain bytes, so that output is repeatable and different data never shares an IV. */
    public static KeyedHash forIvs(AesKey key) {
        return new KeyedHash(key, "pakfs iv");
    }

    public void update(byte[] bytes) {
        mac.update(bytes);
    }

    /** Gives the first bytes of the hash, and resets it. */
    public byte[] finish(int length) {
        return Arrays.copyOf(mac.doFinal(), length);
    }

    public byte[] of(byte[] bytes, int length) {
        update(bytes);
        return finish(length);
    }

    private static Mac start(byte[] key) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }
}
