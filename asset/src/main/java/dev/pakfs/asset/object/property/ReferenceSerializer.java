package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** A hard reference: a package index, shown as the path that the linker resolves it to. */
enum ReferenceSerializer implements ValueSerializer {
    OBJECT,
    /** A reference to the struct that the bytes after it are an instance of. */
    TYPE;

    static final Value NULL = new Value.Null(PropertyKind.OBJECT);

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return in.reference();
    }

    @Override
    public Value zero(ValueReader in) {
        return NULL;
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        if (edit.isNull()) {
            out.bytes.i32(0);
        } else if (original instanceof Value.Reference before && before.path().equals(edit.string())) {
            out.bytes.i32(before.index());
        } else {
            out.bytes.i32(out.context.editor().packageIndex(edit, this == TYPE));
        }
    }
}
