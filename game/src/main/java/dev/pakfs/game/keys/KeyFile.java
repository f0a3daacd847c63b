package dev.pakfs.game.keys;

import dev.pakfs.codec.AesKey;
import dev.pakfs.game.text.TextFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys in a {@code Crypto.json}, a {@code DefaultCrypto.ini}, a key list in JSON, or a file of one key a line. */
final class KeyFile {
    private static final int MAX_BYTES = 16 << 20;
    private static final Pattern COMMENT = Pattern.compile("(?:#|//|;).*|[\\s,;]*");
    // A line that matches is a key, perhaps a mistyped one. Any other is a heading or a remark.
    private static final Pattern KEY_LIKE =
            Pattern.compile("[\\p{Alnum}+/]{16}|(?:\\p{XDigit}{2}\\W{1,2}(?:0[xX])?){8}|^[\"']?\\p{Print}{32}[\"']?$");
    private static final Pattern SETTING_WITH_KEY = Pattern.compile("(?i)Key\\h*+=\\h*+\"?+[\\w+/]");
    private static final Pattern ENGINES_FILE =
            Pattern.compile("(?i)CryptoKeysSettings]|\"(?:EncryptionKey|SecondaryEncryptionKeys|bEnablePak\\w++)\"");
    private static final Pattern WORD = Pattern.compile("[\\w+/{}-]+");

    private final Path file;
    private final List<KeyRing.Key> keys = new ArrayList<>();

    private KeyFile(Path file) {
        this.file = file;
    }

    static KeyRing read(Path file) throws PakfsException {

        String text = TextFile.read(file, MAX_BYTES);
        // The engine writes its own key files for builds without encryption too.
        boolean isEngines = ENGINES_FILE.matcher(text).find();
        KeyRing ring = KeyJson.starts(text) ? new KeyJson(file).read(text) : new KeyFile(file).readText(text);
        if (ring.equals(KeyRing.EMPTY) && !isEngines) {
            throw refusal(file, "it holds no key");
        }
        return ring;
    }

    private KeyRing readText(String text) throws PakfsException {
        String aesKeys = SigningKeyText.SIGN_ARGUMENT.matcher(text).replaceAll("");
        readLines(aesKeys.split("\n", -1), Names.fold(text).contains("cryptokeyssettings]"));
        return new KeyRing(keys, SigningKeyText.inLines(text).stream().toList());
    }

    private void readLines(String[] lines, boolean settings) throws PakfsException {
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i].strip();
            boolean wanted = !COMMENT.matcher(line).matches()
                    && (!settings || Names.fold(line).contains("encryptionkey"));
            if (wanted
                    && !addLabelled(line)
                    && (settings ? SETTING_WITH_KEY : KEY_LIKE).matcher(line).find()) {
                if (lines[0].startsWith("```")) {
                    throw refusal(file, "line 1 is a Markdown fence, so the rest is not read as JSON")
                            .or("remove the fence");
                }
                keys.add(KeyText.parse(
                        settings ? line.replaceFirst("(?i).*?Key\\h*+=", "") : line, file + ", line " + (i + 1)));
            }
        }
    }

    /** Lists put names, GUIDs and remarks around a key in every order and with every separator. */
    private boolean addLabelled(String line) {
        KeyGuid guid = null;
        List<AesKey> found = new ArrayList<>();
        for (Matcher word = WORD.matcher(line); word.find(); ) {
            guid = KeyGuid.parse(word.group()).orElse(guid);
            // A long file name can pass for unpadded base64, which is therefore taken only on a line of its own.
            if (word.group().length() != 43 || line.startsWith("=", word.end())) {
                KeyText.encoded(word.group()).ifPresent(found::add);
            }
        }
        for (AesKey key : found) {
            keys.add(new KeyRing.Key(found.size() == 1 ? guid : null, key));
        }
        return !found.isEmpty();
    }

    static PakfsException refusal(Path file, String problem) {
        return new PakfsException(
                PakfsException.Kind.KEY, file, problem, "Give a Crypto.json, a key list in JSON, or one key a line");
    }
}
