package dev.pakfs.vfs.read;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;

/** Which entries lie where in one stored file. They may overlap, where a format stores equal bytes once. */
public final class Extents {
    private final long[] starts;
    private final long[] ends;
    private final int[] entries;
    // The running maximum of the ends, which can be searched however the extents overlap.
    private final long[] maxEnds;

    private Extents(Builder builder) {
        int[] order = IndirectSort.mergesort(
                0, builder.starts.size(), (a, b) -> Long.compare(builder.starts.get(a), builder.starts.get(b)));
        starts = new long[order.length];
        ends = new long[order.length];
        entries = new int[order.length];
        maxEnds = new long[order.length];
        for (int i = 0; i < order.length; i++) {
            starts[i] = builder.starts.get(order[i]);
            ends[i] = builder.ends.get(order[i]);
            entries[i] = builder.entries.get(order[i]);
            maxEnds[i] = Math.max(ends[i], i == 0 ? 0 : maxEnds[i - 1]);
        }
    }

    /** Extents are numbered from 0, by their starts. */
    public int size() {
        return starts.length;
    }

    public long start(int extent) {
        return starts[extent];
    }

    public long end(int extent) {
        return ends[extent];
    }

    public int entry(int extent) {
        return entries[extent];
    }

    /** Whether another extent has some of the same bytes. */
    public boolean isShared(int extent) {
        return (extent > 0 && maxEnds[extent - 1] > starts[extent])
                || (extent + 1 < size() && starts[extent + 1] < ends[extent]);
    }

    /** The extents that have a byte in the range, in order. */
    public int[] touchedBy(long position, long length) {
        int first = 0;
        for (int high = size(); first < high; ) {
            int middle = (first + high) >>> 1;
            if (maxEnds[middle] > position) {
                high = middle;
            } else {
                first = middle + 1;
            }
        }
        var touched = new IntArrayList();
        for (int extent = first; extent < size() && starts[extent] < position + length; extent++) {
            if (ends[extent] > position) {
                touched.add(extent);
            }
        }
        return touched.toArray();
    }

    /** Takes extents in any order. */
    public static final class Builder {
        private final LongArrayList starts = new LongArrayList();
        private final LongArrayList ends = new LongArrayList();
        private final IntArrayList entries = new IntArrayList();

        /** A range that continues the entry's last one joins it. */
        public void add(int entry, long start, long end) {
            int last = entries.size() - 1;
            if (last >= 0 && entries.get(last) == entry && ends.get(last) == start) {
                ends.set(last, end);
            } else if (start < end) {
                starts.add(start);
                ends.add(end);
                entries.add(entry);
            }
        }

        public Extents build() {
            return new Extents(this);
        }
    }
}
