package dev.pakfs.iostore;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A table of the container header: one row for each package, followed by the lists that the rows point to.
 * A row points with an array view: a count, and an offset from the view's own first byte.
 */
final class StoreEntryTable {
    static final int VIEW = 8;

    private final byte[] data;
    private final int start;
    private final int size;
    private final int rows;
    private final int rowSize;
    private final int viewAt;
    private int shaderHashSize;

    /** Checks every view, so that reading one cannot fail. {@code size} bytes are taken from {@code in}. */
    StoreEntryTable(ByteReader in, int size, int rows, int rowSize, int viewAt, int itemSize) throws PakfsException {
        this.data = in.data();
        this.start = in.skip(size);
        this.size = size;
        this.rows = rows;
        this.rowSize = rowSize;
        this.viewAt = viewAt;
        if ((long) rows * rowSize > size) {
            throw in.fail(rows + " store entries do not fit in " + size + " bytes");
        }
        long listed = 0;
        for (int row = 0; row < rows; row++) {
            long length = Integer.toUnsignedLong(count(row)) * itemSize;
            long offset = Integer.toUnsignedLong(ByteReader.i32(data, view(row) + 4));
            if (length > 0 && view(row) + offset + length > start + size) {
                throw in.fail("the list of store entry " + row + " lies outside its table");
            }
            listed += length;
            if (listed > size) {
                throw in.fail("the lists of its store entries overlap");
            }
        }
    }

    /** The table of imports. Its rows have changed with the header's version. */
    static StoreEntryTable ofImports(ByteReader in, int version, int rows) throws PakfsException {
        int size = in.count(1);
        if (version > 0) {
            return new StoreEntryTable(in, size, rows, version < 3 ? 24 : 16, version < 3 ? 8 : 0, 8);
        }
        // Some UE4 games have rows of 16 bytes, which only the table's size shows.
        long total = 32L * rows;
        for (int row = 0; row < rows && total <= size; row++) {
            total += 8 * Integer.toUnsignedLong(ByteReader.i32(in.data(), in.position() + 32 * row + 32 - VIEW));
        }
        int rowSize = total == size ? 32 : 16;
        return new StoreEntryTable(in, size, rows, rowSize, rowSize - VIEW, 8);
    }

    int rowSize() {
        return rowSize;
    }

    /** A row of the table of imports. */
    StoreEntry entry(int row, int version, long @Nullable [] softReferences) {
        int at = start + row * rowSize;
        boolean longRow = rowSize == ContainerHeader.Form.LONG_ROW;
        int counts = longRow ? at + 8 : at;
        int shaderView = view(row) + VIEW;
        int shaders = version == 0 ? 0 : ByteReader.i32(data, shaderView);
        long from = shaders == 0 ? start : shaderView + Integer.toUnsignedLong(ByteReader.i32(data, shaderView + 4));
        long to = shaders == 0 ? start : from + Integer.toUnsignedLong(shaders) * shaderHashSize();
        // Only a writer needs the shader map hashes, and the engine loads without them, so a bad view drops them.
        boolean sound = to > from && to <= start + size;
        return new StoreEntry(
                longRow ? ByteReader.i64(data, at) : 0,
                version < 3 ? ByteReader.i32(data, counts) : 0,
                version < 3 ? ByteReader.i32(data, counts + 4) : 0,
                longRow ? ByteReader.i32(data, at + 16) : 0,
                ids(row),
                sound ? shaders : 0,
                sound ? Arrays.copyOfRange(data, (int) from, (int) to) : new byte[0],
                softReferences);
    }

    /** A shader map hash shrank from 20 bytes to 8 with no new version, which only the table's size shows. */
    private int shaderHashSize() {
        if (shaderHashSize == 0) {
            long left = size - (long) rows * rowSize;
            long hashes = 0;
            for (int row = 0; row < rows; row++) {
                left -= 8L * count(row);
                hashes += Integer.toUnsignedLong(ByteReader.i32(data, view(row) + VIEW));
            }
            shaderHashSize = left == 8 * hashes ? 8 : Sha1.BYTES;
        }
        return shaderHashSize;
    }

    int count(int row) {
        return ByteReader.i32(data, view(row));
    }

    long[] ids(int row) {
        long[] ids = new long[count(row)];
        for (int i = 0, at = items(row); i < ids.length; i++, at += 8) {
            ids[i] = ByteReader.i64(data, at);
        }
        return ids;
    }

    int index(int row, int place) {
        return ByteReader.i32(data, items(row) + 4 * place);
    }

    private int view(int row) {
        return start + row * rowSize + viewAt;
    }

    private int items(int row) {
        return view(row) + ByteReader.i32(data, view(row) + 4);
    }
}
