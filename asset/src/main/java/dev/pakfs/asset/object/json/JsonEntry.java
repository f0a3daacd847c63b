package dev.pakfs.asset.object.json;

import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One entry of a map in edited JSON, which is either an object or an array of pairs. */
public record JsonEntry(JsonValue key, JsonValue value) {
    static final String KEY = "Key";
    static final String VALUE = "Value";

    /** In the file's order if that counts. Otherwise in the order of {@code original}, with the new keys after it. */
    public static List<JsonEntry> of(JsonValue map, Value.Entries original, JsonComparison comparison)
            throws PakfsException {
        List<JsonEntry> entries = new ArrayList<>();
        if (map.isArray()) {
            for (JsonValue pair : map.items()) {
                pair.allowOnly(List.of(KEY, VALUE));
                entries.add(new JsonEntry(pair.member(KEY), pair.member(VALUE)));
            }
            return entries;
        }
        Map<String, JsonValue> rest = map.members();
        if (!comparison.keyOrderCounts()) {
            rest = new TreeMap<>(rest);
            for (Value key : original.keys()) {
                String text = JsonOutput.keyText(key);
                JsonValue member = text == null ? null : rest.remove(text);
                if (member != null) {
                    entries.add(new JsonEntry(member.key(), member));
                }
            }
        }
        rest.values().forEach(member -> entries.add(new JsonEntry(member.key(), member)));
        return entries;
    }
}
