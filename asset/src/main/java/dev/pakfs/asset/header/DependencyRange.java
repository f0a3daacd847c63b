package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;

/**
 * Where the four lists of an export's dependencies lie in its header's table of them. Loading an export takes two steps,
 * create and serialize. Each list names the objects that must have had one step before this export has one. A Zen
 * header stores the lists in the order of these counts, and a legacy header in the opposite order.
 *
 * @param first the row where the lists start; -1 if the export has none
 */
public record DependencyRange(
        int first,
        int createBeforeCreate,
        int serializeBeforeCreate,
        int createBeforeSerialize,
        int serializeBeforeSerialize) {
    public static final DependencyRange NONE = new DependencyRange(-1, 0, 0, 0, 0);

    static final int BYTES = 20;

    static DependencyRange read(ByteReader in) throws PakfsException {
        return new DependencyRange(in.i32(), in.i32(), in.i32(), in.i32(), in.i32());
    }

    void write(ByteWriter out) {
        out.i32(first).i32(createBeforeCreate).i32(serializeBeforeCreate);
        out.i32(createBeforeSerialize).i32(serializeBeforeSerialize);
    }

    /** Turns the order of one layout into that of the other. */
    DependencyRange reversed() {
        return new DependencyRange(
                first, serializeBeforeSerialize, createBeforeSerialize, serializeBeforeCreate, createBeforeCreate);
    }
}
