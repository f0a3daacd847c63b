package dev.pakfs.game.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pakfs.codec.AesKey;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of one key, with or without its GUID. A refusal says what is wrong, and never quotes the text. */
final class KeyText {
    private static final String GUID = "\\{?\\p{XDigit}{8}(?:-?\\p{XDigit}{4}){6}\\}?";
    private static final Pattern AFTER_GUID = Pattern.compile("(" + GUID + ")(?:\\s*+[:=,;]|\\s)\\s*+(.+)");
    private static final Pattern HEX = Pattern.compile("(?:0[xX])?(\\p{XDigit}+)");
    private static final Pattern HEX_BYTES = Pattern.compile("\\{?\\s*(?:(?:0[xX])?\\p{XDigit}{2}[\\s,:-]*){32}\\}?");
    private static final Pattern BASE64 = Pattern.compile("[\\w+/-]{43}=?");
    private static final Pattern ASCII = Pattern.compile("\\p{Print}{32}");

    private KeyText() {}

    /** A key, or {@code GUID:KEY}. {@code where} names the text's origin in a refusal. */
    static KeyRing.Key parse(String text, String where) throws PakfsException {
        Matcher named = AFTER_GUID.matcher(unquote(text));
        boolean hasGuid = named.matches();
        String spelled = unquote(hasGuid ? named.group(2) : text);
        KeyGuid guid = hasGuid ? KeyGuid.parse(named.group(1)).orElseThrow() : null;
        Optional<AesKey> key = encoded(spelled);
        if (key.isEmpty() && ASCII.matcher(spelled).matches() && !spelled.startsWith("0x")) {
            key = Optional.of(new AesKey(spelled.getBytes(US_ASCII)));
        }
        return new KeyRing.Key(guid, key.orElseThrow(() -> refusal(spelled, where)));
    }

    /** A key in hex or base64: the spellings that nothing else looks like. */
    static Optional<AesKey> encoded(String text) {
        Matcher hex = HEX.matcher(text);
        if (hex.matches() && hex.group(1).length() != 2 * AesKey.BYTES) {
            return Optional.empty();
        } else if (hex.matches() || HEX_BYTES.matcher(text).matches()) {
            return Optional.of(new AesKey(HexFormat.of().parseHex(text.replaceAll("0[xX]|\\P{XDigit}", ""))));
        } else if (BASE64.matcher(text).matches()) {
            return Optional.of(
                    new AesKey(Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/'))));
        }
        return Optional.empty();
    }

    private static String unquote(String text) {
        return text.strip().replaceFirst("^[\"'\\p{Pi}](.*)[\"'\\p{Pf}]$", "$1");
    }

    private static PakfsException refusal(String text, String where) {
        Matcher hex = HEX.matcher(text);
        return new PakfsException(
                PakfsException.Kind.KEY,
                where,
                hex.matches()
                        ? "the key has the wrong length: " + hex.group(1).length() + " hex digits, not 64"
                        : "a text of length " + text.length() + " is not a key",
                "Give 64 hex digits, 44 of base64 or 32 ASCII characters, with an optional GUID: in front");
    }
}
