package dev.pakfs.asset.object.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes the JSON of decoded files: UTF-8, indented, one value a line, and the same bytes on every machine. */
public final class JsonOutput {
    /** The version of this JSON, under the key {@code v}. */
    public static final int VERSION = 1;

    /** The last key of a file that can be edited. It tells which values an edit started from. */
    public static final String CHECKSUM = "checksum";

    /** The key under which a value that could not be decoded shows its bytes. */
    public static final String UNDECODED = "@undecoded";

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();
    private static final DefaultPrettyPrinter.Indenter INDENT = new LineStarts();
    private static final DefaultPrettyPrinter INDENTED = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(INDENT)
            .withArrayIndenter(INDENT);

    /** Writes some JSON. */
    public interface Body {
        void write(JsonGenerator json) throws IOException;
    }

    /** Starts each line with bytes that are encoded once. The library's own indenter encodes them anew for every line. */
    private static final class LineStarts implements DefaultPrettyPrinter.Indenter {
        private static final List<SerializedString> BY_LEVEL =
                IntStream.range(0, 32).mapToObj(LineStarts::of).toList();

        private static SerializedString of(int level) {
            return new SerializedString("\n" + "  ".repeat(level));
        }

        @Override
        public void writeIndentation(JsonGenerator json, int level) throws IOException {
            json.writeRaw(level < BY_LEVEL.size() ? BY_LEVEL.get(level) : of(level));
        }

        @Override
        public boolean isInline() {
            return false;
        }
    }

    private JsonOutput() {}

    /** A whole file: the version, then the members that {@code body} writes. */
    public static byte[] document(Body body) {
        return document(body, false);
    }

    public static byte[] document(Value.Struct members) {
        return document(json -> writeMembers(json, members), false);
    }

    /** As {@link #document(Body)}, and closed by a checksum of all the text before it. */
    public static byte[] editableDocument(Value.Struct members) {
        return document(json -> writeMembers(json, members), true);
    }

    /** One value on one line. */
    public static String compact(Value value) {
        var bytes = new ByteArrayOutputStream();
        generate(bytes, json -> write(json, value));
        return bytes.toString(UTF_8);
    }

    private static void writeMembers(JsonGenerator json, Value.Struct struct) throws IOException {
        for (Member member : struct.members()) {
            json.writeFieldName(member.key());
            write(json, member.value());
        }
    }

    /** Writes nothing if there are no texts. */
    public static void writeTexts(JsonGenerator json, String key, List<String> texts) throws IOException {
        if (!texts.isEmpty()) {
            json.writeFieldName(key);
            json.writeArray(texts.toArray(String[]::new), 0, texts.size());
        }
    }

    public static void write(JsonGenerator json, Value value) throws IOException {
        if (value instanceof Value.Struct struct) {
            json.writeStartObject();
            writeMembers(json, struct);
            json.writeEndObject();
        } else if (value instanceof Value.Real real) {
            if (Double.isFinite(real.value())) {
                json.writeNumber(Decimals.spell(real));
            } else {
                json.writeString(Double.toString(real.value()));
            }
        } else if (value instanceof Value.Int integer) {
            if (integer.kind() == PropertyKind.UINT64) {
                json.writeNumber(integer.digits());
            } else {
                json.writeNumber(integer.value());
            }
        } else if (value instanceof Value.Bool bool) {
            json.writeBoolean(bool.value());
        } else if (value instanceof Value.Elements elements) {
            json.writeStartArray();
            for (Value item : elements.items()) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Value.Entries entries) {
            writeEntries(json, entries);
        } else if (value instanceof Value.Bytes bytes) {
            json.writeString(HexFormat.of().formatHex(bytes.bytes()));
        } else if (value instanceof Value.Undecoded undecoded) {
            json.writeStartObject();
            json.writeStringField(UNDECODED, HexFormat.of().formatHex(undecoded.bytes()));
            json.writeEndObject();
        } else {
            json.writeString(keyText(value));
        }
    }

    /** The text of a value that can be a JSON object's key, and null for any other. */
    public static @Nullable String keyText(Value value) {
        if (value instanceof Value.Str string) {
            return string.text();
        } else if (value instanceof Value.Reference reference) {
            return reference.path();
        } else if (value instanceof Value.Enumerator enumerator) {
            return enumerator.label();
        }
        return value instanceof Value.Int integer ? integer.digits() : null;
    }

    /** A map is an object if its keys are distinct texts or integers, and otherwise an array of pairs. */
    private static void writeEntries(JsonGenerator json, Value.Entries entries) throws IOException {
        Set<String> texts = new LinkedHashSet<>();
        for (Value key : entries.keys()) {
            String text = keyText(key);
            if (text == null || text.startsWith("@") || !texts.add(text)) {
                writePairs(json, entries);
                return;
            }
        }
        json.writeStartObject();
        Iterator<Value> values = entries.values().iterator();
        for (String text : texts) {
            json.writeFieldName(text);
            write(json, values.next());
        }
        json.writeEndObject();
    }

    private static void writePairs(JsonGenerator json, Value.Entries entries) throws IOException {
        json.writeStartArray();
        for (int i = 0; i < entries.keys().size(); i++) {
            json.writeStartObject();
            json.writeFieldName(JsonEntry.KEY);
            write(json, entries.keys().get(i));
            json.writeFieldName(JsonEntry.VALUE);
            write(json, entries.values().get(i));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static byte[] document(Body body, boolean withChecksum) {
        var bytes = new ByteArrayOutputStream(1 << 12);
        var checked = new CheckedOutputStream(bytes, new CRC32C());
        generate(checked, json -> {
            json.setPrettyPrinter(INDENTED.createInstance());
            json.writeStartObject();
            json.writeNumberField("v", VERSION);
            body.write(json);
            if (withChecksum) {
                json.flush();
                json.writeStringField(CHECKSUM, HexFormat.of().toHexDigits((int)
                        checked.getChecksum().getValue()));
            }
            json.writeEndObject();
            json.writeRaw('\n');
        });
        return bytes.toByteArray();
    }

    private static void generate(OutputStream memory, Body body) {
        try (JsonGenerator json = FACTORY.createGenerator(memory)) {
            body.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
