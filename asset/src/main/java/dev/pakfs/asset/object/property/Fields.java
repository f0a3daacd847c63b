package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.vfs.io.PakfsException;

/**
 * The fields of a native layout, in stored order. A layout calls these once, and that one description both reads and
 * writes it, as a {@code Serialize} function does in the engine. The methods that return a value let a layout branch on it.
 */
interface Fields {
    void field(String name, ValueSerializer serializer) throws PakfsException;

    long integer(String name, IntegerSerializer serializer) throws PakfsException;

    /** A bool of four bytes. */
    boolean flag(String name) throws PakfsException;

    /** A string, name or reference. It is empty for a null reference. */
    String text(String name, ValueSerializer serializer) throws PakfsException;

    /** A bool of four bytes that says whether the field {@code name} is stored. It is no field itself. */
    boolean isPresent(String name) throws PakfsException;

    /** A number that is no field, since pakfs can read on only if it has this value. */
    void expect(IntegerSerializer serializer, long value) throws PakfsException;

    /** The count of the map {@code name}, where it is stored apart from the entries. */
    int countOf(String name) throws PakfsException;

    /** The entries that {@link #countOf} counted. */
    void entries(String name, int count, MapSerializer serializer) throws PakfsException;

    boolean since(EngineVersion threshold) throws PakfsException;

    PakfsException fail(String problem);

    /** Several fields of one type. */
    default void fields(ValueSerializer serializer, String... names) throws PakfsException {
        for (String name : names) {
            field(name, serializer);
        }
    }
}
