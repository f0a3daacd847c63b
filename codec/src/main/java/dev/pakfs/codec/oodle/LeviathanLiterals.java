package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.corrupt;
import static dev.pakfs.codec.oodle.Copies.WORD;

/** The literals of a Leviathan chunk. The mode says which queue each one comes from, and whether it is a delta. */
final class LeviathanLiterals {
    private static final int DELTA = 0;
    private static final int PLAIN = 1;
    private static final int FIRST_APART = 2;
    private static final int BY_POSITION_4 = 3;
    private static final int BY_PREVIOUS_BYTE = 4;
    private static final int BY_POSITION_16 = 5;

    private final ArrayDecoder arrays;
    private final Region[] queues;
    private final int[] cursors = new int[16];
    private int mode;
    private int queueCount;

    LeviathanLiterals(Workspace workspace, ArrayDecoder arrays) {
        this.arrays = arrays;
        queues = Region.several(workspace, cursors.length);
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
            arrays.readBundle(in, limit, queues, queueCount);
        }
        for (int i = 0; i < queueCount; i++) {
            cursors[i] = queues[i].start();
        }
    }

    /** Appends a run, which the caller has found to end within the chunk. */
    void append(byte[] bytes, int to, int count, int distance) {
        int[] cursors = this.cursors;
        if (mode == PLAIN) {
            if (count <= WORD) {
                Words.copy(bytes, cursors[0], to);
            } else {
                Copies.words(bytes, cursors[0], to, count);
            }
            cursors[0] += count;
        } else if (mode == BY_PREVIOUS_BYTE) {
            byte previous = count > 0 ? bytes[to - 1] : 0;
            for (int end = to + count; to - end < 0; to++) {
                previous = bytes[cursors[previous >> 4 & 15]++];
                bytes[to] = previous;
            }
        } else if (mode >= BY_POSITION_4) {
            for (int end = to + count; to - end < 0; to++) {
                bytes[to] = (byte) (bytes[cursors[to & (queueCount - 1)]++] + bytes[to - distance]);
            }
        } else if (count > 0) {
            if (mode == FIRST_APART) {
                bytes[to] = (byte) (bytes[cursors[1]++] + bytes[to - distance]);
                to++;
                count--;
            }
            Copies.deltas(bytes, cursors[0], to, count, distance);
            cursors[0] += count;
        }
    }

    boolean areUsedUp() {
        return Region.endAt(queues, cursors, queueCount);
    }
}
