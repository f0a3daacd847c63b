package dev.pakfs.vfs.read;

/** Judges from recent fetches whether storage is slow. One stall, such as a pause of the JVM, does not make it so. */
final class StorageLatency {
    private static final long SLOW_NANOS = 1_000_000;
    // What the bytes themselves may take, at 200 MB/s.
    private static final long NANOS_PER_BYTE = 5;
    private static final int SLOW_WEIGHT = 4;
    private static final int SLOW_FROM = 12;
    private static final int MAX_SCORE = 256;

    // A hint only, so a lost update does no harm.
    private int score;

    void record(long nanos, int bytes) {
        boolean slow = nanos > SLOW_NANOS + NANOS_PER_BYTE * bytes;
        score = Math.max(0, Math.min(MAX_SCORE, score + (slow ? SLOW_WEIGHT : -1)));
    }

    boolean isSlow() {
        return score >= SLOW_FROM;
    }
}
