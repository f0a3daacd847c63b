package dev.pakfs.asset.object.locale;

import static dev.pakfs.asset.object.property.StringSerializer.FSTRING;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TextLimit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** A {@code .locres} file: one culture's strings, by namespace and key. */
public record Locres(int version, List<Namespace> namespaces) {
    static final String NAMESPACES = "namespaces";
    static final String TEXT = "text";
    static final String SOURCE_HASH = "sourceHash";

    private static final byte[] MAGIC = HexFormat.of().parseHex("0e147475674a03fc4a15909dc3377f1b");

    // The first version with each feature. Version 0 has no magic, and its strings stand in its entries.
    private static final int STRING_TABLE = 1;
    private static final int KEY_HASHES = 2;
    private static final int CITY_HASHES = 3;

    /** Entries share strings, so a small file can stand for much text. This bounds the characters of all entries. */
    private static final long MAX_TEXT = 1 << 28;

    private static final int MAX_TEXT_PER_BYTE = 256;

    /** The name of a namespace or an entry, with the hash by which the engine looks it up. */
    public record Key(Value.Str text, int hash) {
        private static Key read(ByteReader in, int version) throws PakfsException {
            int hash = version >= KEY_HASHES ? in.i32() : 0;
            return new Key(FSTRING.read(in), hash);
        }

        private void write(ByteWriter out, int version) {
            if (version >= KEY_HASHES) {
                out.i32(hash);
            }
            FSTRING.write(out, text);
        }

        /** A new key, hashed as that version of the file does. */
        static Key of(Value.Str text, int version) {
            if (version < CITY_HASHES || text.text().isEmpty()) {
                return new Key(text, crc(text.text()));
            }
            long hash = CityHash.of(text.text().getBytes(UTF_16LE));
            return new Key(text, (int) hash + (int) (hash >>> 32) * 23);
        }
    }

    /** The engine shows {@code text} only where the game's own source string still has {@code sourceHash}. */
    public record Translation(Key key, int sourceHash, Value.Str text) {}

    /** The strings that share a namespace. */
    public record Namespace(Key key, List<Translation> translations) {
        /** By key, what {@code shown} takes from each translation. */
        Value.Entries entries(Function<Translation, Value> shown) {
            return new Value.Entries(
                    translations.stream().<Value>map(entry -> entry.key.text).toList(),
                    translations.stream().map(shown).toList());
        }
    }

    public static Locres read(byte[] bytes, String subject) throws PakfsException {
        var in = new ByteReader(bytes, problem -> PakfsException.damaged(subject, "bad .locres: " + problem));
        int version = 0;
        if (bytes.length > MAGIC.length && Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            version = in.seek(MAGIC.length).u8();
        }
        if (version > CITY_HASHES) {
            throw PakfsException.unsupported(subject, "it is a .locres of the unknown version " + version);
        }
        List<Value.Str> strings = version >= STRING_TABLE ? readStrings(in, version) : List.of();
        in.skip(version >= KEY_HASHES ? 4 : 0);
        List<Namespace> namespaces = new ArrayList<>();
        var limit = new TextLimit(in, "entries", MAX_TEXT, MAX_TEXT_PER_BYTE);
        for (int count = in.count(8); count > 0; count--) {
            var namespace = new Namespace(Key.read(in, version), new ArrayList<>());
            namespaces.add(namespace);
            for (int entries = in.count(12); entries > 0; entries--) {
                var translation = new Translation(
                        Key.read(in, version),
                        in.i32(),
                        version >= STRING_TABLE ? stringAt(in, strings) : FSTRING.read(in));
                namespace.translations.add(translation);
                limit.spend(translation.text.text().length());
            }
        }
        return new Locres(version, namespaces);
    }

    /** Lays the file out as the engine does: equal strings are stored once, in the order of their first use. */
    public byte[] write() {
        Map<String, List<Translation>> usesOfText = new LinkedHashMap<>();
        Map<String, Integer> indices = new HashMap<>();
        var entries = new ByteWriter();
        if (version >= KEY_HASHES) {
            entries.i32(namespaces.stream()
                    .mapToInt(namespace -> namespace.translations.size())
                    .sum());
        }
        entries.i32(namespaces.size());
        for (Namespace namespace : namespaces) {
            namespace.key.write(entries, version);
            entries.i32(namespace.translations.size());
            for (Translation translation : namespace.translations) {
                translation.key.write(entries, version);
                entries.i32(translation.sourceHash);
                if (version >= STRING_TABLE) {
                    usesOfText
                            .computeIfAbsent(translation.text.text(), text -> new ArrayList<>(1))
                            .add(translation);
                    entries.i32(indices.computeIfAbsent(translation.text.text(), text -> usesOfText.size() - 1));
                } else {
                    FSTRING.write(entries, translation.text);
                }
            }
        }
        if (version < STRING_TABLE) {
            return entries.toArray();
        }
        var out = new ByteWriter().bytes(MAGIC).u8(version);
        out.i64(out.size() + 8L + entries.size()).bytes(entries.toArray()).i32(usesOfText.size());
        for (List<Translation> uses : usesOfText.values()) {
            FSTRING.write(out, uses.get(0).text);
            if (version >= KEY_HASHES) {
                out.i32(uses.size());
            }
        }
        return out.toArray();
    }

    /** Whether the keys are hashed as {@link Key#of} does it. UE 6.0 has another hash under the same version. */
    boolean hasKnownHashes() {
        return version < KEY_HASHES
                || namespaces.stream()
                        .flatMap(namespace -> Stream.concat(
                                Stream.of(namespace.key),
                                namespace.translations.stream().map(Translation::key)))
                        .allMatch(key -> key.hash == Key.of(key.text, version).hash);
    }

    /** The same strings in another version of the format, with all keys hashed anew. */
    Locres inVersion(int other) {
        return new Locres(
                other,
                namespaces.stream()
                        .map(namespace -> new Namespace(
                                Key.of(namespace.key.text, other),
                                namespace.translations.stream()
                                        .map(entry -> new Translation(
                                                Key.of(entry.key.text, other), entry.sourceHash, entry.text))
                                        .toList()))
                        .toList());
    }

    public byte[] json() {
        return JsonOutput.editableDocument(toValue());
    }

    /** The file as its JSON shows it, without the JSON's own version and checksum. */
    public Value.Struct toValue() {
        return toValue(translations());
    }

    /** As {@link #toValue()}, with other translations in place of its own. */
    public Value.Struct toValue(Value translations) {
        return new Value.Struct(
                "",
                List.of(
                        new Member("version", new Value.Int(PropertyKind.INT, version)),
                        new Member(NAMESPACES, translations)));
    }

    /** Each string with the hash of its source, by namespace and key. */
    public Value.Entries translations() {
        return entries(Locres::withHash);
    }

    /** Only the strings, by namespace and key. */
    public Value.Entries texts() {
        return entries(Translation::text);
    }

    /** The engine's CRC-32 of a text: each UTF-16 unit is widened to four bytes. */
    static int crc(String text) {
        ByteBuffer units = ByteBuffer.allocate(4 * text.length()).order(ByteOrder.LITTLE_ENDIAN);
        text.chars().forEach(units::putInt);
        var crc = new CRC32();
        crc.update(units.flip());
        return (int) crc.getValue();
    }

    private Value.Entries entries(Function<Translation, Value> shown) {
        return new Value.Entries(
                namespaces.stream().<Value>map(namespace -> namespace.key.text).toList(),
                namespaces.stream()
                        .<Value>map(namespace -> namespace.entries(shown))
                        .toList());
    }

    private static Value withHash(Translation translation) {
        var hash = new Value.Str(HexFormat.of().toHexDigits(translation.sourceHash));
        return new Value.Struct("", List.of(new Member(TEXT, translation.text), new Member(SOURCE_HASH, hash)));
    }

    private static List<Value.Str> readStrings(ByteReader in, int version) throws PakfsException {
        long offset = in.i64();
        int resume = in.position();
        List<Value.Str> strings = new ArrayList<>();
        for (int count = offset == -1 ? 0 : in.seek(offset).count(4); count > 0; count--) {
            strings.add(FSTRING.read(in));
            in.skip(version >= KEY_HASHES ? 4 : 0);
        }
        in.seek(resume);
        return strings;
    }

    private static Value.Str stringAt(ByteReader in, List<Value.Str> strings) throws PakfsException {
        int index = in.i32();
        if (index < 0 || index >= strings.size()) {
            throw in.fail("it refers to string " + index + " of " + strings.size());
        }
        return strings.get(index);
    }
}
