package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/**
 * All the bytes that a decoder works on, in one array: the window of output, one block of input, and scratch space.
 *
 * <p>One array costs a hot loop two registers, however many lists it reads. The window starts at index 0, so a match
 * that reaches back too far fails the JVM's own bounds check.
 */
final class DecodeBuffer {
    /** The spare bytes after each area, which wide loads and stores may run into. */
    static final int MARGIN = 64;

    /** The place of any bit in the array must fit in an {@code int}. Containers use blocks of 16 MiB at most. */
    static final int LONGEST_STREAM = 240 << 20;

    // Real chunks need less than half of this.
    private static final int SCRATCH_PER_CHUNK_BYTE = 8;
    private static final int MIN_SCRATCH = 16 * 1024;

    /** Up to this size the array at least doubles, so that blocks of rising sizes cause few allocations. */
    private static final int QUICK_GROWTH = 1 << 20;

    private byte[] bytes = new byte[0];
    private int input;
    private int scratch;
    private int scratchEnd;
    private int free;

    /** Lays the areas out for a stream. The array grows in steps, and is never cleared. */
    void prepare(int streamSize, int blockSize, int chunkSize) {
        input = streamSize + MARGIN;
        scratch = input + blockSize + MARGIN;
        scratchEnd = scratch + MIN_SCRATCH + SCRATCH_PER_CHUNK_BYTE * chunkSize;
        if (bytes.length < scratchEnd) {
            bytes = new byte[Math.max(scratchEnd, Math.min(2 * bytes.length, QUICK_GROWTH))];
        }
    }

    byte[] bytes() {
        return bytes;
    }

    int input() {
        return input;
    }

    /** Scratch is reclaimed only between chunks, so its size also bounds the work that nested arrays can ask for. */
    void startChunk() {
        free = scratch;
    }

    /** Gives the start of that many bytes of scratch. */
    int take(int size) {
        require(size <= scratchEnd - MARGIN - free, "the arrays of a chunk are too large");
        int start = free;
        free += size + MARGIN;
        return start;
    }
}
