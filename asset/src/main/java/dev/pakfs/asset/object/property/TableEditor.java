package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;

/** The tables of a package that is being edited. What an edit needs and they lack is appended to them. */
public interface TableEditor {
    boolean hasName(String text);

    /** Writes a reference to the name. */
    void writeName(String text, ByteWriter out);

    /**
     * The package index of the object at {@code path}. Refuses a path that leads to nothing.
     *
     * @param isType whether the engine needs the object loaded, and not only created, in order to read the export
     */
    int packageIndex(JsonValue path, boolean isType) throws PakfsException;

    /** Refuses a soft path that leads to nothing. */
    void checkSoftPath(JsonValue path) throws PakfsException;

    /** The package of a struct or enum, which tags name from UE 5.4. */
    Optional<String> packageOf(TypeName type) throws PakfsException;
}
