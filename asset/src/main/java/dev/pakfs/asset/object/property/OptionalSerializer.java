package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** An Optional: a bool, then the value if it is set. It shows as that value, or as null. */
record OptionalSerializer(ValueSerializer element) implements ValueSerializer {
    private static final Value UNSET = new Value.Null(PropertyKind.OPTIONAL);

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return in.bytes.bool32() ? element.read(in) : UNSET;
    }

    @Override
    public Value zero(ValueReader in) {
        return UNSET;
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        // An Optional that is set to a null reference also shows as null.
        boolean isSet = !edit.isNull() || (original instanceof Value.Null && !original.equals(UNSET));
        out.bytes.i32(isSet ? 1 : 0);
        if (isSet) {
            element.write(out, edit, original);
        }
    }
}
