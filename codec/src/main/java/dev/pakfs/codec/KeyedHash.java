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

    /** The source of IVs. Only equal bytes get equal ones, so output is repeatable and no key stream is used twice. */
    public static KeyedHash forIvs(AesKey key) {
        return new KeyedHash(key, "pakfs iv");
    }

    public void update(byte[] bytes) {
        mac.update(bytes);
    }

    /** The first bytes of the hash of all that came since the last call. */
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
