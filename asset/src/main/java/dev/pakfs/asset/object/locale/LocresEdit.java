package dev.pakfs.asset.object.locale;

import dev.pakfs.asset.object.json.EditedDocument;
import dev.pakfs.asset.object.json.JsonEntry;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.property.StringSerializer;
import dev.pakfs.vfs.io.PakfsException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads the edited JSON of a {@code .locres} file against the original. */
public final class LocresEdit {
    /** A new entry may give the string that it translates, in place of its hash. */
    private static final String SOURCE = "source";

    /** The engine ignores the key hashes of this version, and makes its own. */
    private static final int VERSION_WITH_IGNORED_HASHES = 2;

    private final Locres original;
    private final EditedDocument document;
    private boolean hasNewKeys;

    private LocresEdit(Locres original, EditedDocument document) {
        this.original = original;
        this.document = document;
    }

    /** The new file, which has been read back and compared. Empty if the JSON holds what the original does. */
    public static Optional<byte[]> of(byte[] json, String file, Locres original, Consumer<String> notes)
            throws PakfsException {
        var edit = new LocresEdit(original, new EditedDocument(json, file, original.toValue()));
        JsonValue version = edit.document.root().member("version");
        if (!version.integer(null).equals(BigInteger.valueOf(original.version()))) {
            throw version.refuse("this is only shown, and cannot be edited", "Restore it");
        }
        var edited = new Locres(original.version(), edit.readNamespaces());
        if (Arrays.equals(edited.json(), original.json())) {
            return Optional.empty();
        } else if (edit.hasNewKeys && !original.hasKnownHashes()) {
            notes.accept(file
                    + ": this engine hashes keys in a way that pakfs does not know, so the file is written in version "
                    + VERSION_WITH_IGNORED_HASHES + ", whose keys the engine hashes itself.");
            edited = edited.inVersion(VERSION_WITH_IGNORED_HASHES);
        }
        byte[] bytes = edited.write();
        if (!Arrays.equals(Locres.read(bytes, file).json(), edited.json())) {
            throw edit.document
                    .root()
                    .refuse("the file that was made does not read back with these strings", "Undo the edit");
        }
        return Optional.of(bytes);
    }

    private List<Locres.Namespace> readNamespaces() throws PakfsException {
        Map<String, Locres.Namespace> before = new HashMap<>();
        original.namespaces()
                .forEach(namespace -> before.put(namespace.key().text().text(), namespace));
        List<Locres.Namespace> namespaces = new ArrayList<>();
        for (JsonEntry entry :
                JsonEntry.of(document.root().member(Locres.NAMESPACES), original.texts(), document.comparison())) {
            Locres.Namespace old = before.get(entry.key().string());
            Locres.Namespace like = old != null ? old : new Locres.Namespace(newKey(entry.key()), List.of());
            namespaces.add(new Locres.Namespace(like.key(), readTranslations(entry.value(), like)));
        }
        return namespaces;
    }

    private List<Locres.Translation> readTranslations(JsonValue json, Locres.Namespace namespace)
            throws PakfsException {
        Map<String, Locres.Translation> before = new HashMap<>();
        namespace
                .translations()
                .forEach(translation -> before.put(translation.key().text().text(), translation));
        List<Locres.Translation> translations = new ArrayList<>();
        for (JsonEntry entry : JsonEntry.of(json, namespace.entries(Locres.Translation::text), document.comparison())) {
            Locres.Translation old = before.get(entry.key().string());
            entry.value().allowOnly(List.of(Locres.TEXT, Locres.SOURCE_HASH, SOURCE));
            translations.add(new Locres.Translation(
                    old != null ? old.key() : newKey(entry.key()),
                    sourceHash(entry.value()),
                    StringSerializer.parse(entry.value().member(Locres.TEXT), old == null ? null : old.text())));
        }
        return translations;
    }

    private Locres.Key newKey(JsonValue key) throws PakfsException {
        hasNewKeys = true;
        return Locres.Key.of(StringSerializer.parse(key, null), original.version());
    }

    private static int sourceHash(JsonValue entry) throws PakfsException {
        if (entry.has(SOURCE)) {
            return Locres.crc(entry.member(SOURCE).string());
        } else if (!entry.has(Locres.SOURCE_HASH)
                || !entry.member(Locres.SOURCE_HASH).string().matches("\\p{XDigit}{8}")) {
            throw entry.refuse(
                    "the engine shows a translation only if it has the hash of the string that it translates",
                    "Give that string as \"source\", or its 8 digits as \"sourceHash\"");
        }
        return HexFormat.fromHexDigits(entry.member(Locres.SOURCE_HASH).string());
    }
}
