package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads the rows of a header's tables. */
final class Rows {
    private Rows() {}

    /** Reads one row. */
    interface RowReader<T> {
        T read() throws PakfsException;
    }

    /** The caller has bounded the count. */
    static <T> List<T> read(int count, RowReader<T> reader) throws PakfsException {
        List<T> rows = new ArrayList<>(count);
        while (rows.size() < count) {
            rows.add(reader.read());
        }
        return Collections.unmodifiableList(rows);
    }

    /** Reads a table that has no count, and ends where the next one begins. */
    static <T> List<T> between(ByteReader in, long start, long end, int rowBytes, RowReader<T> reader)
            throws PakfsException {
        if (end < start || end - start > in.seek(start).remaining() || (end - start) % rowBytes != 0) {
            throw in.fail("a table from byte " + start + " to " + end + " has no whole rows of " + rowBytes);
        }
        return read((int) (end - start) / rowBytes, reader);
    }
}
