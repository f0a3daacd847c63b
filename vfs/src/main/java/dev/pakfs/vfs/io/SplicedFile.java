package dev.pakfs.vfs.io;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A file that exists nowhere: ranges of a stored one and some bytes of our own, with zeros between them. It is laid
 * from front to back by one thread, and may then be shared. Closing it leaves the stored file open.
 */
public final class SplicedFile implements Storage {
    private static final byte[] ZEROS = new byte[1 << 16];

    private final Storage stored;
    private final List<byte[]> own = new ArrayList<>();
    private long[] starts = new long[16];
    private long[] ends = new long[16];
    // A position in the stored file or, if negative, the complement of a place among our own.
    private long[] origins = new long[16];
    private int count;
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
        int last = count - 1;
        if (last >= 0 && ends[last] == size && origins[last] >= 0 && origins[last] + size - starts[last] == position) {
            size += length;
            ends[last] = size;
            return this;
        }
        return add(position, length);
    }

    public SplicedFile addBytes(byte[] bytes) {
        own.add(bytes);
        return add(-own.size(), bytes.length);
    }

    private SplicedFile add(long origin, long length) {
        if (length == 0) {
            return this;
        } else if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
            ends = Arrays.copyOf(ends, 2 * count);
            origins = Arrays.copyOf(origins, 2 * count);
        }
        starts[count] = size;
        origins[count] = origin;
        size += length;
        ends[count++] = size;
        return this;
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        int limit = into.limit();
        long end = position + into.remaining();
        int found = Arrays.binarySearch(ends, 0, count, position);
        int piece = found >= 0 ? found + 1 : ~found;
        try {
            for (long at = position; at < end; ) {
                long start = piece < count ? starts[piece] : end;
                int length;
                if (at < start) {
                    length = (int) Math.min(Math.min(start, end) - at, ZEROS.length);
                    into.put(ZEROS, 0, length);
                } else {
                    length = (int) (Math.min(ends[piece], end) - at);
                    copy(origins[piece++], at - start, into.limit(into.position() + length));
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
            into.put(own.get((int) ~origin), (int) offset, into.remaining());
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
