package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.LzCopies.WORD;
import static dev.pakfs.codec.oodle.OodleChecks.corrupt;

/** The literals of a Leviathan chunk. The mode says which queue each one comes from, and whether it is a delta. */
final class LeviathanLiterals {
    private static final int DELTA = 0;
    static final int PLAIN = 1;
    private static final int FIRST_APART = 2;
    private static final int BY_POSITION_4 = 3;
    static final int BY_PREVIOUS_BYTE = 4;
    private static final int BY_POSITION_16 = 5;

    private final ArrayDecoder arrays;
    private final Region[] queues;
    private final int[] cursors = new int[16];
    private int mode;
    private int queueCount;

    LeviathanLiterals(DecodeBuffer buffer, ArrayDecoder arrays) {
        this.arrays = arrays;
        queues = Region.array(buffer, cursors.length);
    }

    void read(Region in, int mode, int limit) {
        this.mode = mode;
        queueCount = switch (mode) {
            case DELTA, PLAIN -> 1;
            case FIRST_APART -> 2;
            case BY_POSITION_4 -> 4;
            case BY_PREVIOUS_BYTE, BY_POSITION_16 -> 16;
            default -> throw corrupt("a Leviathan chunk has an unknown literal mode");
        };
        if (queueCount == 1) {
            arrays.read(in, limit, queues[0]);
        } else {
            arrays.readMultiArray(in, limit, queues, queueCount);
        }
        for (int i = 0; i < queueCount; i++) {
            cursors[i] = queues[i].start();
        }
    }

    /** Appends a run in any mode. This and the methods for each mode give the end of the run. */
    int append(byte[] bytes, int to, int count, int distance) {
        return switch (mode) {
            case PLAIN -> appendPlain(bytes, to, count);
            case BY_PREVIOUS_BYTE -> appendByPreviousByte(bytes, to, count);
            default -> appendDeltas(bytes, to, count, distance);
        };
    }

    int appendPlain(byte[] bytes, int to, int count) {
        int from = cursors[0];
        cursors[0] = from + count;
        if (count <= WORD) {
            UnalignedAccess.copy(bytes, from, to);
        } else {
            LzCopies.words(bytes, from, to, count);
        }
        return to + count;
    }

    int appendByPreviousByte(byte[] bytes, int to, int count) {
        int end = to + count;
        if (count > 0) {
            int previous = bytes[to - 1];
            do {
                previous = bytes[cursors[previous >> 4 & 15]++];
                bytes[to++] = (byte) previous;
            } while (to - end < 0);
        }
        return end;
    }

    int appendDeltas(byte[] bytes, int to, int count, int distance) {
        int end = to + count;
        if (mode >= BY_POSITION_4) {
            for (int mask = queueCount - 1; to - end < 0; to++) {
                appendDelta(bytes, to & mask, to, distance);
            }
        } else if (count > 0) {
            if (mode == FIRST_APART) {
                appendDelta(bytes, 1, to++, distance);
            }
            LzCopies.deltas(bytes, cursors[0], to, end - to, distance);
            cursors[0] += end - to;
        }
        return end;
    }

    private void appendDelta(byte[] bytes, int queue, int to, int distance) {
        bytes[to] = (byte) (bytes[cursors[queue]++] + bytes[to - distance]);
    }

    boolean areUsedUp() {
        return Region.endAt(queues, cursors, queueCount);
    }
}
