package dev.pakfs.codec;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.spec.RSAPrivateKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/**
 * The RSA key that signs a game's containers. The engine signs bytes as they are, with PKCS #1 v1.5 padding and no
 * DigestInfo. The key's text form is a placeholder, so that no message can leak it.
 *
 * @param privateExponent null for a key that can only verify
 */
public record SigningKey(
        BigInteger modulus,
        BigInteger publicExponent,
        @Nullable BigInteger privateExponent) {
    /** The JDK refuses a smaller key. Only the oldest {@code .sig} files were made with those. */
    private static final int MIN_BITS = 512;

    /** A number as the engine stores it, with the least significant byte first. */
    public static BigInteger number(byte[] littleEndian) {
        byte[] bigEndian = new byte[littleEndian.length];
        for (int i = 0; i < bigEndian.length; i++) {
            bigEndian[i] = littleEndian[littleEndian.length - 1 - i];
        }
        return new BigInteger(1, bigEndian);
    }

    /** Whether it has a private exponent that belongs to the public one, and a size that can be used. */
    public boolean canSign() {
        byte[] probe = {1};
        try {
            return privateExponent != null
                    && modulus.bitLength() >= MIN_BITS
                    && Arrays.equals(recover(sign(probe)), probe);
        } catch (IllegalStateException e) {
            return false;
        }
    }

    /** The signature is as long as the modulus, and the same every time. Only for a key that {@link #canSign}. */
    public byte[] sign(byte[] message) {
        try {
            return run(
                    Cipher.ENCRYPT_MODE,
                    KeyFactory.getInstance("RSA").generatePrivate(new RSAPrivateKeySpec(modulus, privateExponent)),
                    message);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the key cannot sign", e);
        }
    }

    /** The bytes that were signed, or none if this key did not make the signature. */
    public byte[] recover(byte[] signature) {
        try {
            return run(
                    Cipher.DECRYPT_MODE,
                    KeyFactory.getInstance("RSA").generatePublic(new RSAPublicKeySpec(modulus, publicExponent)),
                    signature);
        } catch (GeneralSecurityException e) {
            return new byte[0];
        }
    }

    /** Whether a signature of the older engines, which has no padding, is of this CRC-32. */
    public boolean signedUnpadded(byte[] littleEndianSignature, int crc) {
        BigInteger signature = number(littleEndianSignature);
        return signature.compareTo(modulus) < 0
                && signature.modPow(publicExponent, modulus).equals(BigInteger.valueOf(Integer.toUnsignedLong(crc)));
    }

    private static byte[] run(int mode, Key key, byte[] input) throws GeneralSecurityException {
        Cipher rsa = Cipher.getInstance("RSA/ECB/PKCS1Padding");
        rsa.init(mode, key);
        return rsa.doFinal(input);
    }

    @Override
    public String toString() {
        return "(RSA key)";
    }
}
