package dev.pakfs.asset.object.json;

import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares edited JSON with decoded values. It knows no bytes, so it can check the serializers' work.
 *
 * @param keyOrderCounts whether the order of a map's keys in the JSON is meant as the order of its entries
 */
public record JsonComparison(boolean keyOrderCounts) {
    /** The first part of {@code json} that does not say what {@code value} holds. */
    public Optional<JsonValue> firstDifference(JsonValue json, Value value) {
        return Optional.ofNullable(difference(json, value));
    }

    private @Nullable JsonValue difference(JsonValue json, Value value) {
        try {
            if (value instanceof Value.Struct struct) {
                return inStruct(json, struct);
            } else if (value instanceof Value.Elements elements && json.isArray()) {
                return inElements(json, json.items(), elements.items());
            } else if (value instanceof Value.Entries entries) {
                return inEntries(json, entries);
            }
            return isSameLeaf(json, value) ? null : json;
        } catch (PakfsException ofAnotherForm) {
            return json;
        }
    }

    private @Nullable JsonValue inStruct(JsonValue json, Value.Struct struct) throws PakfsException {
        for (Member member : struct.members()) {
            JsonValue difference = difference(json.member(member.key()), member.value());
            if (difference != null) {
                return difference;
            }
        }
        if (json.members().size() == struct.members().size()) {
            return null;
        }
        Map<String, JsonValue> extra = new LinkedHashMap<>(json.members());
        struct.members().forEach(member -> extra.remove(member.key()));
        return extra.values().iterator().next();
    }

    private @Nullable JsonValue inElements(JsonValue whole, List<JsonValue> items, List<Value> values) {
        if (items.size() != values.size()) {
            return whole;
        }
        for (int i = 0; i < items.size(); i++) {
            JsonValue difference = difference(items.get(i), values.get(i));
            if (difference != null) {
                return difference;
            }
        }
        return null;
    }

    private @Nullable JsonValue inEntries(JsonValue json, Value.Entries entries) throws PakfsException {
        List<JsonEntry> edited = JsonEntry.of(json, entries, this);
        JsonValue difference =
                inElements(json, edited.stream().map(JsonEntry::key).toList(), entries.keys());
        return difference != null
                ? difference
                : inElements(json, edited.stream().map(JsonEntry::value).toList(), entries.values());
    }

    private static boolean isSameLeaf(JsonValue json, Value value) throws PakfsException {
        if (value instanceof Value.Real real) {
            return Double.compare(json.real(real.isDouble()).value(), real.value()) == 0;
        } else if (value instanceof Value.Int integer) {
            return json.integer(integer).toString().equals(integer.digits());
        } else if (value instanceof Value.Bool bool) {
            return json.bool() == bool.value();
        } else if (value instanceof Value.Null) {
            return json.isNull();
        } else if (value instanceof Value.Undecoded undecoded) {
            return Arrays.equals(json.member(JsonOutput.UNDECODED).hex(), undecoded.bytes());
        } else if (value instanceof Value.Bytes bytes) {
            return Arrays.equals(json.bytes(), bytes.bytes());
        } else if (value instanceof Value.Elements shortArray) {
            // A long array of bytes shows as a string, and stays one in the file when the user shortens it.
            byte[] bytes = json.hex();
            return bytes.length == shortArray.items().size()
                    && IntStream.range(0, bytes.length)
                            .allMatch(i -> shortArray
                                    .items()
                                    .get(i)
                                    .equals(new Value.Int(PropertyKind.BYTE, bytes[i] & 0xFF)));
        }
        boolean caseCounts = value instanceof Value.Str string
                ? string.kind() != PropertyKind.GUID
                : value instanceof Value.Enumerator;
        String text = JsonOutput.keyText(value);
        return caseCounts ? json.string().equals(text) : json.string().equalsIgnoreCase(text);
    }
}
