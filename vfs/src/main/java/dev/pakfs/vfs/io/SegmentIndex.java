package dev.pakfs.vfs.io;

import org.jspecify.annotations.Nullable;

/** Where a {@link DiskStore}'s records lie, by the tags of their keys: a hash table in arrays. The latest one wins. */
final class SegmentIndex {
    private static final int SMALLEST = 1 << 10;

    private long[] tags = new long[SMALLEST];
    private long[] ranges = new long[SMALLEST];
    private @Nullable Segment[] segments = new Segment[SMALLEST];
    private int used;

    record Place(Segment segment, int offset, int length) {}

    @Nullable
    Place find(long tag) {
        int slot = slot(tag);
        Segment segment = segments[slot];
        return segment == null || segment.isClosed()
                ? null
                : new Place(segment, (int) (ranges[slot] >> 32), (int) ranges[slot]);
    }

    void put(long tag, Segment segment, int offset, int length) {
        if (used > tags.length / 4 * 3) {
            rebuild();
        }
        set(tag, segment, (long) offset << 32 | Integer.toUnsignedLong(length));
    }

    private void set(long tag, Segment segment, long range) {
        int slot = slot(tag);
        used += segments[slot] == null ? 1 : 0;
        tags[slot] = tag;
        ranges[slot] = range;
        segments[slot] = segment;
    }

    private int slot(long tag) {
        int slot = (int) tag & (tags.length - 1);
        while (segments[slot] != null && tags[slot] != tag) {
            slot = (slot + 1) & (tags.length - 1);
        }
        return slot;
    }

    /** Forgets the segments that are gone, so that the table follows the store's size and not its history. */
    private void rebuild() {
        long[] oldTags = tags;
        long[] oldRanges = ranges;
        @Nullable Segment[] oldSegments = segments;
        int live = 0;
        for (Segment segment : oldSegments) {
            live += segment == null || segment.isClosed() ? 0 : 1;
        }
        int size = Math.max(SMALLEST, Integer.highestOneBit(live) * 4);
        tags = new long[size];
        ranges = new long[size];
        segments = new Segment[size];
        used = 0;
        for (int slot = 0; slot < oldTags.length; slot++) {
            Segment segment = oldSegments[slot];
            if (segment != null && !segment.isClosed()) {
                set(oldTags[slot], segment, oldRanges[slot]);
            }
        }
    }
}
