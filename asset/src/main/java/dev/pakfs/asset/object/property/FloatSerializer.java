package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** A float or a double. */
enum FloatSerializer implements ValueSerializer {
    F32,
    F64,
    /** A coordinate: a float in UE4, and a double in UE5. */
    REAL;

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return isDouble(in) ? new Value.Real(true, in.bytes.i64()) : new Value.Real(false, in.bytes.i32());
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Real(isDouble(in), 0);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        boolean isDouble = this == F64 || (this == REAL && out.since(EngineVersion.UE5_0, edit));
        Value.Real real = edit.real(isDouble);
        if (Double.isNaN(real.value())
                && original instanceof Value.Real before
                && before.isDouble() == isDouble
                && Double.isNaN(before.value())) {
            real = before;
        }
        out.bytes.littleEndian(real.bits(), isDouble ? 8 : 4);
    }

    private boolean isDouble(ValueReader in) {
        return this == F64 || (this == REAL && in.since(EngineVersion.UE5_0));
    }
}
