package dev.pakfs.game.keys;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.pakfs.codec.SigningKey;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the RSA signing key in a key file. One that lacks its modulus or public exponent counts as absent. */
final class SigningKeyText {
    /** The key as the oldest UnrealPak takes it: private exponent, modulus and public exponent. */
    static final Pattern SIGN_ARGUMENT =
            Pattern.compile("(?im)^\\h*+(?:-sign=)?0x(\\p{XDigit}++)\\+0x(\\p{XDigit}++)\\+0x(\\p{XDigit}++)\\h*+$");

    private static final int MAX_BITS = 16_384;

    private SigningKeyText() {}

    /** From the member {@code SigningKey} of a {@code Crypto.json}. */
    static Optional<SigningKey> inJson(JsonElement signingKey) {
        return key(
                number(member(signingKey, "PublicKey", "Modulus")),
                number(member(signingKey, "PublicKey", "Exponent")),
                number(member(signingKey, "PrivateKey", "Exponent")));
    }

    /** From a {@code DefaultCrypto.ini}, or a line with UnrealPak's argument. */
    static Optional<SigningKey> inLines(String text) {
        Matcher argument = SIGN_ARGUMENT.matcher(text);
        if (argument.find() && argument.group().length() < MAX_BITS) {
            return key(
                    new BigInteger(argument.group(2), 16),
                    new BigInteger(argument.group(3), 16),
                    new BigInteger(argument.group(1), 16));
        }
        return key(
                number(setting(text, "SigningModulus")),
                number(setting(text, "SigningPublicExponent")),
                number(setting(text, "SigningPrivateExponent")));
    }

    private static Optional<SigningKey> key(BigInteger modulus, BigInteger publicExponent, BigInteger privateExponent) {
        return modulus.signum() == 0
                        || publicExponent.signum() == 0
                        || modulus.max(publicExponent).max(privateExponent).bitLength() > MAX_BITS
                ? Optional.empty()
                : Optional.of(new SigningKey(
                        modulus, publicExponent, privateExponent.signum() == 0 ? null : privateExponent));
    }

    private static String member(JsonElement signingKey, String half, String name) {
        return signingKey instanceof JsonObject pair
                        && pair.get(half) instanceof JsonObject numbers
                        && numbers.get(name) instanceof JsonPrimitive text
                ? text.getAsString()
                : "";
    }

    private static String setting(String text, String name) {
        Matcher line = Pattern.compile("(?im)^\\h*+" + name + "\\h*+=\\h*+\"?([\\w+/=]*+)")
                .matcher(text);
        return line.find() ? line.group(1) : "";
    }

    /** Text that is no base64 gives 0, because most commands need no signing key and must not fail over it. */
    private static BigInteger number(String base64) {
        try {
            return SigningKey.number(Base64.getDecoder().decode(base64.strip()));
        } catch (IllegalArgumentException e) {
            return BigInteger.ZERO;
        }
    }
}
