package dev.pakfs.vfs.io;

import com.carrotsearch.hppc.LongArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A virtual file, spliced from ranges of a stored file and from byte arrays, with zeros between them. One thread builds it
 * from front to back, and then threads may share it. Closing it leaves the stored file open.
 */
public final class SplicedFile implements Storage {
    private static final byte[] ZEROS = new byte[1 << 16];

    private final Storage stored;
    private final List<byte[]> arrays = new ArrayList<>();
    private final LongArrayList starts = new LongArrayList();
    private final LongArrayList ends = new LongArrayList();
    // A position in the stored file or, if negative, the complement of an index into the arrays.
    private final LongArrayList origins = new LongArrayList();
    private long size;

    public SplicedFile(Storage stored) {
        this.stored = stored;
    }

    /** Adds zeros up to the next multiple of the unit, and gives the size then. */
    public long alignTo(long unit) {
        size = (size + unit - 1) / unit * unit;
        return size;
    }

    public SplicedFile addZeros(long length) {
        size += length;
        return this;
    }

    public SplicedFile addStored(long position, long length) {
        int last = ends.size() - 1;
        if (last >= 0
                && ends.get(last) == size
                && origins.get(last) >= 0
                && origins.get(last) + size - starts.get(last) == position) {
            size += length;
            ends.set(last, size);
            return this;
        }
        return add(position, length);
    }

    public SplicedFile addBytes(byte[] bytes) {
        arrays.add(bytes);
        return add(-arrays.size(), bytes.length);
    }

    private SplicedFile add(long origin, long length) {
        if (length > 0) {
            starts.add(size);
            origins.add(origin);
            size += length;
            ends.add(size);
        }
        return this;
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        int limit = into.limit();
        long end = position + into.remaining();
        int found = Arrays.binarySearch(ends.buffer, 0, ends.size(), position);
        int piece = found >= 0 ? found + 1 : ~found;
        try {
            for (long at = position; at < end; ) {
                long start = piece < starts.size() ? starts.get(piece) : end;
                int length;
                if (at < start) {
                    length = (int) Math.min(Math.min(start, end) - at, ZEROS.length);
                    into.put(ZEROS, 0, length);
                } else {
                    length = (int) (Math.min(ends.get(piece), end) - at);
                    copy(origins.get(piece++), at - start, into.limit(into.position() + length));
                    into.limit(limit);
                }
                at += length;
            }
        } finally {
            into.limit(limit);
        }
    }

    private void copy(long origin, long offset, ByteBuffer into) throws PakfsException {
        if (origin < 0) {
            into.put(arrays.get((int) ~origin), (int) offset, into.remaining());
        } else {
            stored.read(origin + offset, into);
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public String name() {
        return stored.name();
    }

    @Override
    public long modified() {
        return stored.modified();
    }
}
