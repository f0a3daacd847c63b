package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;

/**
 * A reference into a package's name map, as it is stored: {@code Model_0} is the row of {@code Model} and the number 1.
 *
 * @param text the name with its number
 */
public record NameRef(int index, int number, String text) {
    public static NameRef read(ByteReader in, NameBatch names) throws PakfsException {
        int index = in.i32();
        int number = in.i32();
        return new NameRef(index, number, names.text(index, number, in));
    }

    public void write(ByteWriter out) {
        out.i32(index).i32(number);
    }
}
