package dev.pakfs.asset.object.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.pakfs.asset.object.json.JsonValue.Form;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Parses a JSON file as editors save it: in UTF-8 or UTF-16, with or without a BOM, comments and trailing commas. */
public final class JsonInput {
    /** The largest file that is read. */
    public static final int MAX_BYTES = 256 << 20;

    private static final int MAX_DEPTH = 256;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_BYTES)
                    .build())
            .build();

    private final JsonParser parser;
    private final String file;

    private JsonInput(JsonParser parser, String file) {
        this.parser = parser;
        this.file = file;
    }

    /** {@code file} names the bytes in every refusal. */
    public static JsonValue parse(byte[] bytes, String file) throws PakfsException {
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            return new JsonInput(parser, file).readDocument();
        } catch (PakfsException e) {
            throw e;
        } catch (IOException e) {
            throw new PakfsException(PakfsException.Kind.USAGE, file, "it is not Unicode text", "Save it as UTF-8");
        }
    }

    private JsonValue readDocument() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw syntaxError("the file is empty");
            }
            JsonValue root = read(null, "");
            if (parser.nextToken() != null) {
                throw syntaxError("more text follows its closing bracket");
            }
            return root;
        } catch (JsonProcessingException e) {
            // The library's message may go on with lines of its own, and with settings that a user cannot change.
            throw syntaxError(e.getOriginalMessage()
                    .replaceFirst("(?s)\\n.*|: enable `.*|\\s*\\((start marker|for \\w+ start).*", ""));
        }
    }

    private JsonValue read(@Nullable JsonValue parent, String key) throws IOException {
        JsonToken token = parser.currentToken();
        Form form = switch (token) {
            case START_OBJECT -> Form.OBJECT;
            case START_ARRAY -> Form.ARRAY;
            case VALUE_STRING -> Form.STRING;
            case VALUE_TRUE, VALUE_FALSE -> Form.BOOLEAN;
            case VALUE_NULL -> Form.NULL;
            default -> Form.NUMBER;
        };
        var value = new JsonValue(file, parser.currentTokenLocation().getLineNr(), parent, key, form, parser.getText());
        for (int i = 0; token.isStructStart() && !parser.nextToken().isStructEnd(); i++) {
            String childKey = form == Form.ARRAY ? "[" + i + "]" : parser.currentName();
            if (form == Form.OBJECT) {
                parser.nextToken();
            }
            JsonValue child = read(value, childKey);
            if (!value.add(child)) {
                throw child.refuse("this key is given twice", "Remove or rename one");
            }
        }
        return value;
    }

    private PakfsException syntaxError(String problem) {
        return new PakfsException(
                PakfsException.Kind.USAGE,
                file + ":" + parser.currentLocation().getLineNr(),
                "this is not valid JSON: " + problem,
                problem.contains("UTF-8") ? "Save it as UTF-8" : "Correct it");
    }
}
