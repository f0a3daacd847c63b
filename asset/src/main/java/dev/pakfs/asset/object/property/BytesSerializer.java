package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of a native struct that pakfs does not take apart.
 *
 * @param count how the number of items is stored before them, or null if there is exactly one
 */
record BytesSerializer(@Nullable IntegerSerializer count, int itemSize) implements ValueSerializer {
    static BytesSerializer fixed(int size) {
        return new BytesSerializer(null, size);
    }

    static BytesSerializer items(int itemSize) {
        return new BytesSerializer(IntegerSerializer.I32, itemSize);
    }

    @Override
    public Value read(ValueReader in) throws PakfsException {
        int start = in.bytes.skip(itemSize * (count == null ? 1 : count.read(in).value()));
        int size = in.bytes.position() - start;
        return new Value.Bytes(in.bytes.seek(start).bytes(size));
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Bytes(new byte[count == null ? itemSize : 0]);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        byte[] bytes = edit.bytes();
        if (count == null ? bytes.length != itemSize : bytes.length % itemSize != 0) {
            throw edit.refuse(
                    "these are " + bytes.length + " bytes",
                    "Give " + (count == null ? "" : "a multiple of ") + itemSize);
        } else if (count != null) {
            count.write(out, bytes.length / itemSize);
        }
        out.bytes.bytes(bytes);
    }
}
