package dev.pakfs.game.keys;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys in a {@code Crypto.json} or in one of the many shapes that key lists in JSON have. */
final class KeyJson {
    private static final Pattern START = Pattern.compile("\\s*(?:\\{\\s*[\"'}/]|\\[\\s*[\\[{\"'\\]])");

    private static final Set<String> MAIN_KEYS = Set.of("encryptionkey", "mainkey");
    private static final Set<String> KEYS = Set.of("key", "aeskey", "aes");

    private final Path file;
    private final List<KeyRing.Key> keys = new ArrayList<>();
    private final List<SigningKey> signingKeys = new ArrayList<>();

    KeyJson(Path file) {
        this.file = file;
    }

    /** A section of an INI file, a GUID and a list of bytes start with a bracket too. */
    static boolean starts(String text) {
        return START.matcher(text.replaceAll("(?m)^\\h*+(?:#|//).*", "")).lookingAt();
    }

    KeyRing read(String text) throws PakfsException {
        JsonElement root;
        try {
            root = JsonParser.parseString(text.stripTrailing());
        } catch (JsonParseException e) {
            // The parser's own message may quote the file.
            Matcher place = Pattern.compile("line \\d+").matcher(String.valueOf(e.getMessage()));
            throw KeyFile.refusal(file, "its JSON is malformed" + (place.find() ? " at " + place.group() : ""));
        }
        visit("", root, null, root.isJsonArray());
        return new KeyRing(keys, signingKeys);
    }

    /** {@code isKey} says that a text here must be a key; any other text is passed over. */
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
            if (name.equals("signingkey")) {
                SigningKeyText.inJson(member.getValue()).ifPresent(signingKeys::add);
            } else {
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
}
