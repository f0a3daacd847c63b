package dev.pakfs.game;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.pakfs.codec.AesKey;
import dev.pakfs.vfs.KeyGuid;
import dev.pakfs.vfs.KeyRing;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys in a {@code Crypto.json}, a {@code DefaultCrypto.ini}, a key list in JSON, or a file of one key a line. */
final class KeyFile {
    private static final int MAX_BYTES = 16 << 20;
    private static final Pattern JSON = Pattern.compile("\\s*(?:\\{\\s*[\"'}/]|\\[\\s*[\\[{\"'\\]])");
    // Strings are matched too, and put back, since a key may hold any character.
    private static final Pattern TRAILING_COMMA = Pattern.compile("(\"[^\"\\n]*+\")|,(?=\\s*+[}\\]])");
    private static final Pattern COMMENT = Pattern.compile("(?:#|//|;).*|[\\s,;]*");
    // A line with no such stretch is a heading or a remark, and one with it is a key, be it a mistyped one.
    private static final Pattern KEY_LIKE =
            Pattern.compile("[\\p{Alnum}+/]{16}|(?:\\p{XDigit}{2}\\W{1,2}(?:0[xX])?){8}|^[\"']?\\p{Print}{32}[\"']?$");
    private static final Pattern WORD = Pattern.compile("[\\w+/{}-]+");
    private static final Set<String> MAIN_KEYS = Set.of("encryptionkey", "mainkey");
    private static final Set<String> KEYS = Set.of("key", "aeskey", "aes");

    private final Path file;
    private final List<KeyRing.Key> keys = new ArrayList<>();

    private KeyFile(Path file) {
        this.file = file;
    }

    static List<KeyRing.Key> read(Path file) throws PakfsException {
        var reader = new KeyFile(file);
        // Keys get passed round in chats, and copied with their fences.
        String text = TextFile.read(file, MAX_BYTES).replaceAll("(?m)^```.*", "");
        if (JSON.matcher(text.replaceAll("(?m)^\\h*+(?:#|//).*", "")).lookingAt()) {
            reader.readJson(text);
        } else {
            reader.readLines(text.split("\n", -1), Names.fold(text).contains("cryptokeyssettings]"));
        }
        if (reader.keys.isEmpty()) {
            throw reader.refusal("it holds no key");
        }
        return reader.keys;
    }

    private void readLines(String[] lines, boolean settings) throws PakfsException {
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i].strip();
            boolean wanted = !COMMENT.matcher(line).matches()
                    && (!settings || Names.fold(line).contains("encryptionkey"));
            if (wanted
                    && !addLabelled(line)
                    && !settings
                    && KEY_LIKE.matcher(line).find()) {
                keys.add(KeyText.parse(line, file + ", line " + (i + 1)));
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

    private void readJson(String text) throws PakfsException {
        JsonElement root;
        try {
            root = JsonParser.parseString(
                    TRAILING_COMMA.matcher(text.stripTrailing()).replaceAll("$1"));
        } catch (JsonParseException e) {
            // The parser's own message may quote the file.
            Matcher place = Pattern.compile("line \\d+").matcher(String.valueOf(e.getMessage()));
            throw refusal("its JSON is malformed" + (place.find() ? " at " + place.group() : ""));
        }
        visit("", root, null, root.isJsonArray());
    }

    /** {@code isKey} says that a text here must be a key; anywhere else text is none of our business. */
    private void visit(String name, JsonElement value, @Nullable KeyGuid guid, boolean isKey) throws PakfsException {
        if (value instanceof JsonArray array) {
            for (JsonElement element : array) {
                visit(name, element, guid, isKey || name.endsWith("keys"));
            }
        } else if (value instanceof JsonObject object) {
            visitMembers(object, MAIN_KEYS.contains(name) ? KeyGuid.DEFAULT : guidOf(object, guid));
        } else if (isKey
                && value instanceof JsonPrimitive text
                && text.isString()
                && !text.getAsString().isBlank()) {
            KeyRing.Key key = KeyText.parse(text.getAsString(), file + ", key " + (keys.size() + 1));
            keys.add(key.guid() == null ? new KeyRing.Key(guid, key.key()) : key);
        }
    }

    private void visitMembers(JsonObject object, @Nullable KeyGuid guid) throws PakfsException {
        for (var member : object.entrySet()) {
            String name = Names.fold(member.getKey()).replaceAll("[_\\s]", "");
            Optional<KeyGuid> named = MAIN_KEYS.contains(name) ? Optional.of(KeyGuid.DEFAULT) : KeyGuid.parse(name);
            // That one may be a private RSA key.
            if (!name.equals("signingkey")) {
                visit(name, member.getValue(), named.orElse(guid), named.isPresent() || KEYS.contains(name));
            }
        }
    }

    private static @Nullable KeyGuid guidOf(JsonObject object, @Nullable KeyGuid otherwise) {
        for (var member : object.entrySet()) {
            if (member.getKey().equalsIgnoreCase("guid") && member.getValue().isJsonPrimitive()) {
                return KeyGuid.parse(member.getValue().getAsString()).orElse(otherwise);
            }
        }
        return otherwise;
    }

    private PakfsException refusal(String problem) {
        return new PakfsException(
                PakfsException.Kind.KEY, file, problem, "Give a Crypto.json, a key list in JSON, or one key a line");
    }
}
