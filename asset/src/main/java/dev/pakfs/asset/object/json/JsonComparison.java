package dev.pakfs.asset.object.json;

import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares edited JSON with decoded values. It shares no code with the serializers, so it can check their work. */
public final class JsonComparison {
    private final boolean keyOrderCounts;

    /** {@code keyOrderCounts} says whether the order of a map's keys in the JSON is meant as the order of its entries. */
    public JsonComparison(boolean keyOrderCounts) {
        this.keyOrderCounts = keyOrderCounts;
    }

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
                return json.isArray() ? inPairs(json, entries) : inObject(json, entries);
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

    private @Nullable JsonValue inPairs(JsonValue json, Value.Entries entries) throws PakfsException {
        List<Value> pairs = new ArrayList<>();
        for (int i = 0; i < entries.keys().size(); i++) {
            pairs.add(new Value.Struct(
                    "",
                    List.of(
                            new Member("Key", entries.keys().get(i)),
                            new Member("Value", entries.values().get(i)))));
        }
        return inElements(json, json.items(), pairs);
    }

    private @Nullable JsonValue inObject(JsonValue json, Value.Entries entries) throws PakfsException {
        List<JsonValue> members = List.copyOf(inEntryOrder(json, entries));
        JsonValue difference =
                inElements(json, members.stream().map(JsonValue::key).toList(), entries.keys());
        return difference != null ? difference : inElements(json, members, entries.values());
    }

    /** The members of an object that stands for a map: as the file has them, or else in the order of {@code entries}. */
    public Collection<JsonValue> inEntryOrder(JsonValue json, Value.Entries entries) throws PakfsException {
        if (keyOrderCounts) {
            return json.members().values();
        }
        Map<String, JsonValue> rest = new TreeMap<>(json.members());
        List<JsonValue> ordered = new ArrayList<>();
        for (Value key : entries.keys()) {
            Optional.ofNullable(JsonOutput.keyText(key)).map(rest::remove).ifPresent(ordered::add);
        }
        ordered.addAll(rest.values());
        return ordered;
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
