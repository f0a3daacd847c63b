package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set or map property. It begins with the keys that it removes from its template's. Nearly always there are none, and
 * it shows as its elements alone.
 */
record RemovalsSerializer(ValueSerializer key, ValueSerializer elements) implements ValueSerializer {
    /** The removed keys, or true if the elements replace all of the template's. */
    private static final String REMOVED = "@removed";

    private static final String ELEMENTS = "@elements";
    private static final int REMOVE_ALL = -1;

    @Override
    public Value read(ValueReader in) throws PakfsException {
        int start = in.bytes.position();
        int count = in.bytes.i32();
        if (count == 0) {
            return elements.read(in);
        }
        Value removed = BoolSerializer.valueOf(true);
        if (count != REMOVE_ALL) {
            in.bytes.seek(start);
            removed = in.member(REMOVED, ArraySerializer.of(key));
        }
        return new Value.Struct(
                "", List.of(new Member(REMOVED, removed), new Member(ELEMENTS, in.member(ELEMENTS, elements))));
    }

    @Override
    public Value zero(ValueReader in) throws PakfsException {
        return elements.zero(in);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        if (!edit.has(REMOVED)) {
            out.bytes.i32(0);
            elements.write(out, edit, original);
            return;
        }
        edit.allowOnly(List.of(REMOVED, ELEMENTS));
        Value.Struct before = original instanceof Value.Struct struct ? struct : Value.Struct.EMPTY;
        JsonValue removed = edit.member(REMOVED);
        if (removed.isArray() || removed.isString()) {
            ArraySerializer.of(key).write(out, removed, before.get(REMOVED).orElse(null));
        } else {
            out.bytes.i32(removed.bool() ? REMOVE_ALL : 0);
        }
        elements.write(out, edit.member(ELEMENTS), before.get(ELEMENTS).orElse(null));
    }
}
