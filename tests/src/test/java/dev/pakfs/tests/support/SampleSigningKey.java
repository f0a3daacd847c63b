package dev.pakfs.tests.support;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.RSAPublicKeySpec;
import java.util.Base64;
import java.util.Random;

/** Makes RSA keys of 1,024 bits, each from a seed. */
public final class SampleSigningKey {
    private SampleSigningKey() {}

    /** Writes the key as the engine's {@code Crypto.json}, and its public half as openssl reads one. */
    public static Path write(Path cryptoJson, Path publicDer, long seed) throws IOException {
        var random = new Random(seed);
        BigInteger e = BigInteger.valueOf(65537);
        BigInteger p = new BigInteger(510, random).setBit(511).setBit(510).nextProbablePrime();
        BigInteger q = new BigInteger(510, random).setBit(511).setBit(510).nextProbablePrime();
        BigInteger n = p.multiply(q);
        BigInteger d = e.modInverse(p.subtract(BigInteger.ONE).multiply(q.subtract(BigInteger.ONE)));
        try {
            Files.write(
                    publicDer,
                    KeyFactory.getInstance("RSA")
                            .generatePublic(new RSAPublicKeySpec(n, e))
                            .getEncoded());
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException(failure);
        }
        return Files.writeString(cryptoJson, """
                {"EncryptionKey": null, "bEnablePakSigning": true, "SigningKey": {
                  "PublicKey": {"Exponent": "%s", "Modulus": "%s"},
                  "PrivateKey": {"Exponent": "%s", "Modulus": "%s"}}}
                """.formatted(base64(e), base64(n), base64(d), base64(n)));
    }

    private static String base64(BigInteger number) {
        byte[] littleEndian = new byte[(number.bitLength() + 7) / 8];
        for (int i = 0; i < littleEndian.length; i++) {
            littleEndian[i] = number.shiftRight(8 * i).byteValue();
        }
        return Base64.getEncoder().encodeToString(littleEndian);
    }
}
