package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** A type whose whole form changed with one engine version. */
record VersionedSerializer(ValueSerializer before, EngineVersion threshold, ValueSerializer since)
        implements ValueSerializer {
    @Override
    public Value read(ValueReader in) throws PakfsException {
        return (in.since(threshold) ? since : before).read(in);
    }

    @Override
    public Value zero(ValueReader in) throws PakfsException {
        return (in.since(threshold) ? since : before).zero(in);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        (out.since(threshold, edit) ? since : before).write(out, edit, original);
    }
}
