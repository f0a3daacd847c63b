package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** A struct with a fixed layout. */
record LayoutSerializer(String type, Layout layout) implements ValueSerializer {
    /** Names the fields in their stored order. */
    interface Layout {
        void describe(Fields fields) throws PakfsException;
    }

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return read(new LayoutReader(in, false));
    }

    @Override
    public Value zero(ValueReader in) throws PakfsException {
        return read(new LayoutReader(in, true));
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        var fields = new LayoutWriter(out, edit, original);
        layout.describe(fields);
        fields.finish();
    }

    private Value read(LayoutReader fields) throws PakfsException {
        layout.describe(fields);
        return new Value.Struct(type, fields.members());
    }
}
