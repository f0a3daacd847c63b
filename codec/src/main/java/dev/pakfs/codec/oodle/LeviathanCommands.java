package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

import java.util.Arrays;

/** Resolves the command bytes of a Leviathan chunk into literal counts, match lengths and distances. */
final class LeviathanCommands {
    private static final int BATCH = 256;
    private static final int QUEUES = 8;
    private static final int QUEUES_MARKER = 0x83;
    private static final int LONG_LITERALS = 3;
    private static final int LONG_MATCH = 9;

    private final ArrayDecoder arrays;
    private final Region[] queues;
    private final int[] cursors = new int[QUEUES];
    private final int[] batch = new int[1 + 3 * BATCH];
    private int queueCount;
    private int remaining;
    private int firstLength;
    private int lastLength;
    private int nextDistance;

    // The distances stay in their places. Their order is eight 4-bit indexes, the latest lowest; the eighth
    // place is spare, and holds the next new distance in case a command wants it.
    private final int[] recent = new int[8];
    private int order;

    LeviathanCommands(DecodeBuffer buffer, ArrayDecoder arrays) {
        this.arrays = arrays;
        queues = Region.array(buffer, QUEUES);
    }

    void read(Region in, int limit) {
        if (in.isFlagged()) {
            require(in.u8() == QUEUES_MARKER, "the commands of a Leviathan chunk have an unknown form");
            queueCount = QUEUES;
            arrays.readMultiArray(in, limit, queues, QUEUES);
        } else {
            queueCount = 1;
            arrays.read(in, limit, queues[0]);
        }
    }

    void start(Distances distances, Region lengths) {
        remaining = 0;
        for (int i = 0; i < queueCount; i++) {
            cursors[i] = queues[i].start();
            remaining += queues[i].size();
        }
        firstLength = lengths.start();
        lastLength = lengths.end() - Integer.BYTES;
        nextDistance = distances.start();
        Arrays.fill(recent, ChunkDecoder.FIRST_DISTANCE);
        order = 0x76543210;
    }

    int lastDistance() {
        return recent[order & 7];
    }

    boolean hasMore() {
        return remaining > 0;
    }

    /** The last distance before the batch, and then for each command its literal count, match length and distance. */
    int[] batch() {
        return batch;
    }

    /** Fills the batch with commands that write from {@code to} on, and gives three times their count. */
    int resolve(byte[] bytes, int to, int end) {
        int size = 3 * Math.min(remaining, BATCH);
        remaining -= size / 3;
        int[] batch = this.batch;
        int[] recent = this.recent;
        batch[0] = lastDistance();
        int order = this.order;
        int queueMask = queueCount - 1;
        int single = cursors[0];
        for (int i = 0; i < size; i += 3) {
            int command = bytes[queueMask == 0 ? single++ : cursors[to & 7]++] & 0xFF;

            // Nothing here is predictable enough to branch on, so the choices are masks of all ones or none.
            int count = command >> 3 & 3;
            int isLong = (LONG_LITERALS - 1 - count) >> 31;
            count += ExtraBits.length(bytes, firstLength) & isLong;
            firstLength += isLong & Integer.BYTES;

            int length = (command & 7) + 2;
            isLong = (LONG_MATCH - 1 - length) >> 31;
            length += ExtraBits.length(bytes, lastLength) & isLong;
            lastLength -= isLong & Integer.BYTES;

            recent[order >>> 28 & (recent.length - 1)] = (int) UnalignedAccess.load(bytes, nextDistance);
            int shift = command >> 3 & 28;
            nextDistance += (shift + 4) >> 3 & Integer.BYTES;
            int place = order >>> shift & (recent.length - 1);
            int behind = -16 << shift;
            order = (order & behind) | (order << 4 & ~behind) | place;

            batch[i + 1] = count;
            batch[i + 2] = length;
            batch[i + 3] = recent[place];
            to += count + length;
        }
        if (queueMask == 0) {
            cursors[0] = single;
        }
        this.order = order;
        require(to <= end, "the commands of a Leviathan chunk run past its end");
        return size;
    }

    boolean haveUsedUp(Distances distances) {
        return Region.endAt(queues, cursors, queueCount)
                && firstLength == lastLength + Integer.BYTES
                && nextDistance == distances.end();
    }
}
