package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** An {@code FName}: a row of the package's names, and a number. */
enum NameSerializer implements ValueSerializer {
    INSTANCE;

    static final String NONE = "None";

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return new Value.Str(PropertyKind.NAME, in.name());
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Str(PropertyKind.NAME, NONE);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        out.name(edit.string(), edit);
    }
}
