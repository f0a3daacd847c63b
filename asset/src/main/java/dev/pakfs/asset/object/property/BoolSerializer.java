package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** A bool. A property's takes one byte, and a native layout's four. */
enum BoolSerializer implements ValueSerializer {
    ONE_BYTE,
    FOUR_BYTES;

    private static final Value TRUE = new Value.Bool(true);
    private static final Value FALSE = new Value.Bool(false);

    static Value valueOf(boolean value) {
        return value ? TRUE : FALSE;
    }

    @Override
    public Value read(ValueReader in) throws PakfsException {
        int value = this == ONE_BYTE ? in.bytes.u8() : in.bytes.i32();
        if (value != 0 && value != 1) {
            throw in.fail("a bool has the value " + value);
        }
        return valueOf(value == 1);
    }

    @Override
    public Value zero(ValueReader in) {
        return FALSE;
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        out.bytes.littleEndian(edit.bool() ? 1 : 0, this == ONE_BYTE ? 1 : 4);
    }
}
