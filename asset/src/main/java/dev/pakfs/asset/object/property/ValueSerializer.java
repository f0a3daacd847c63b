package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** Reads and writes the values of one type. */
public interface ValueSerializer {
    Value read(ValueReader in) throws PakfsException;

    /** The value that an unversioned list means when it marks a property as zero and stores no bytes for it. */
    Value zero(ValueReader in) throws PakfsException;

    /**
     * Writes the value that {@code edit} spells.
     *
     * @param original what stood in its place, which may be of any type. It only chooses among ways to store the same value.
     */
    void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException;
}
