package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonEntry;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A count, then that many keys, each followed by its value. Maps and the rows of tables are stored so. */
record MapSerializer(ValueSerializer key, ValueSerializer value) implements ValueSerializer {
    private static final Value.Entries EMPTY = new Value.Entries(List.of(), List.of());

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return readEntries(in, in.bytes.count(1));
    }

    Value readEntries(ValueReader in, int count) throws PakfsException {
        List<Value> keys = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            keys.add(in.element(i, key));
            values.add(in.element(i, value));
        }
        return new Value.Entries(keys, values);
    }

    @Override
    public Value zero(ValueReader in) {
        return EMPTY;
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        out.bytes.i32(count(edit));
        writeEntries(out, edit, original);
    }

    static int count(JsonValue edit) throws PakfsException {
        return edit.isArray() ? edit.items().size() : edit.members().size();
    }

    void writeEntries(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        Value.Entries before = original instanceof Value.Entries entries ? entries : EMPTY;
        Map<String, Integer> positionsBefore = new HashMap<>();
        for (int i = 0; i < before.keys().size() && edit.isObject(); i++) {
            positionsBefore.put(JsonOutput.keyText(before.keys().get(i)), i);
        }
        var keys = new DistinctKeys(out, key);
        int position = 0;
        for (JsonEntry entry : JsonEntry.of(edit, before, out.context.comparison())) {
            int old = edit.isArray()
                    ? position++
                    : positionsBefore.getOrDefault(entry.key().string(), Integer.MAX_VALUE);
            boolean isNew = old >= before.keys().size();
            keys.write(entry.key(), isNew ? null : before.keys().get(old));
            value.write(out, entry.value(), isNew ? null : before.values().get(old));
        }
    }
}
