package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A count, then that many elements. */
record ArraySerializer(PropertyKind kind, ValueSerializer element) implements ValueSerializer {
    /** A longer array of bytes shows as one string. */
    private static final int MAX_LISTED_BYTES = 16;

    static ArraySerializer of(ValueSerializer element) {
        return new ArraySerializer(PropertyKind.ARRAY, element);
    }

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return readElements(in, in.bytes.count(1));
    }

    Value readElements(ValueReader in, int count) throws PakfsException {
        if (holdsBytes() && count > MAX_LISTED_BYTES) {
            return new Value.Bytes(in.bytes.bytes(count));
        }
        List<Value> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(in.element(i, element));
        }
        return new Value.Elements(kind, items);
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Elements(kind, List.of());
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        if (holdsBytes() && edit.isString()) {
            BytesSerializer.items(1).write(out, edit, original);
        } else {
            out.bytes.i32(edit.items().size());
            writeElements(out, edit.items(), original);
        }
    }

    void writeElements(ValueWriter out, List<JsonValue> items, @Nullable Value original) throws PakfsException {
        List<Value> before = original instanceof Value.Elements elements ? elements.items() : List.of();
        var keys = new DistinctKeys(out, element);
        for (int i = 0; i < items.size(); i++) {
            Value itemBefore = i < before.size() ? before.get(i) : null;
            if (kind == PropertyKind.SET) {
                keys.write(items.get(i), itemBefore);
            } else {
                element.write(out, items.get(i), itemBefore);
            }
        }
    }

    private boolean holdsBytes() {
        return kind == PropertyKind.ARRAY && element == IntegerSerializer.U8;
    }
}
