package dev.pakfs.iostore;

import dev.pakfs.vfs.ByteReader;
import dev.pakfs.vfs.ByteWriter;
import dev.pakfs.vfs.PakfsException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Rows of one size, one for each package, followed by the lists that they point to. A row points with a view: a count,
 * and an offset from the view's own first byte.
 */
final class StoreEntries {
    private static final int VIEW = 8;

    private final byte[] data;
    private final int start;
    private final int rowSize;
    private final int viewAt;

    /** Checks every view, so that reading one cannot fail. {@code size} bytes are taken from {@code in}. */
    StoreEntries(ByteReader in, int size, int rows, int rowSize, int viewAt, int itemSize) throws PakfsException {
        this.data = in.data();
        this.start = in.skip(size);
        this.rowSize = rowSize;
        this.viewAt = viewAt;
        if ((long) rows * rowSize > size) {
            throw in.fail(rows + " store entries do not fit in " + size + " bytes");
        }
        for (int row = 0; row < rows; row++) {
            long length = Integer.toUnsignedLong(count(row)) * itemSize;
            long offset = Integer.toUnsignedLong(ByteReader.i32(data, view(row) + 4));
            if (length > 0 && view(row) + offset + length > start + size) {
                throw in.fail("the list of store entry " + row + " lies outside its table");
            }
        }
    }

    /** The table of imports. Its rows have changed with the header's version. */
    static StoreEntries ofImports(ByteReader in, int version, int rows) throws PakfsException {
        int size = in.count(1);
        if (version > 0) {
            return new StoreEntries(in, size, rows, version < 3 ? 24 : 16, version < 3 ? 8 : 0, 8);
        }
        // Some UE4 games have rows of 16 bytes, and only the arithmetic tells.
        long total = 32L * rows;
        for (int row = 0; row < rows && total <= size; row++) {
            total += 8 * Integer.toUnsignedLong(ByteReader.i32(in.data(), in.position() + 32 * row + 32 - VIEW));
        }
        int rowSize = total == size ? 32 : 16;
        return new StoreEntries(in, size, rows, rowSize, rowSize - VIEW, 8);
    }

    /** Rows of {@code rowSize} bytes, each of which {@code lead} starts and a view of that row's ids continues. */
    static byte[] write(List<long[]> lists, int rowSize, IntFunction<byte[]> lead) {
        var rows = new ByteWriter();
        var ids = new ByteWriter();
        for (int row = 0; row < lists.size(); row++) {
            long[] list = lists.get(row);
            int offset = lists.size() * rowSize
                    + ids.size()
                    - rows.bytes(lead.apply(row)).size();
            rows.i32(list.length).i32(list.length == 0 ? 0 : offset);
            rows.zeros((row + 1) * rowSize - rows.size());
            Arrays.stream(list).forEach(ids::i64);
        }
        return rows.bytes(ids.toArray()).toArray();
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
