package dev.pakfs.vfs.read;

import java.util.Arrays;

/** Which entries lie where in one stored file. They may overlap, where a format stores equal bytes once. */
public final class Extents {
    private final long[] starts;
    private final long[] ends;
    private final int[] entries;
    // The furthest end among the extents up to each, so that it ascends however they overlap.
    private final long[] reaches;

    private Extents(Builder builder) {
        int[] order = builder.order();
        starts = new long[order.length];
        ends = new long[order.length];
        entries = new int[order.length];
        reaches = new long[order.length];
        for (int i = 0; i < order.length; i++) {
            starts[i] = builder.starts[order[i]];
            ends[i] = builder.ends[order[i]];
            entries[i] = builder.entries[order[i]];
            reaches[i] = Math.max(ends[i], i == 0 ? 0 : reaches[i - 1]);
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
        return (extent > 0 && reaches[extent - 1] > starts[extent])
                || (extent + 1 < size() && starts[extent + 1] < ends[extent]);
    }

    /** The extents that have a byte in the range, in order. */
    public int[] touchedBy(long position, long length) {
        int first = 0;
        for (int high = size(); first < high; ) {
            int middle = (first + high) >>> 1;
            if (reaches[middle] > position) {
                high = middle;
            } else {
                first = middle + 1;
            }
        }
        int limit = first;
        while (limit < size() && starts[limit] < position + length) {
            limit++;
        }
        int[] touched = new int[limit - first];
        int count = 0;
        for (int extent = first; extent < limit; extent++) {
            if (ends[extent] > position) {
                touched[count++] = extent;
            }
        }
        return Arrays.copyOf(touched, count);
    }

    /** Takes extents in any order. */
    public static final class Builder {
        private long[] starts = new long[16];
        private long[] ends = new long[16];
        private int[] entries = new int[16];
        private int size;

        /** A range that continues the entry's last one joins it. */
        public void add(int entry, long start, long end) {
            if (size > 0 && entries[size - 1] == entry && ends[size - 1] == start) {
                ends[size - 1] = end;
            } else if (start < end) {
                if (size == starts.length) {
                    starts = Arrays.copyOf(starts, 2 * size);
                    ends = Arrays.copyOf(ends, 2 * size);
                    entries = Arrays.copyOf(entries, 2 * size);
                }
                starts[size] = start;
                ends[size] = end;
                entries[size++] = entry;
            }
        }

        public Extents build() {
            return new Extents(this);
        }

        /** A start and a row do not fit in one long, but the start's rank and a row do. */
        private int[] order() {
            long[] sorted = Arrays.copyOf(starts, size);
            Arrays.sort(sorted);
            long[] keys = new long[size];
            Arrays.setAll(keys, row -> (long) Arrays.binarySearch(sorted, starts[row]) << 32 | row);
            Arrays.sort(keys);
            int[] order = new int[size];
            Arrays.setAll(order, i -> (int) keys[i]);
            return order;
        }
    }
}
