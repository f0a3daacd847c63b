package dev.pakfs.bench.net;

import java.util.concurrent.locks.LockSupport;

/** A network's delay, and the bandwidth that all connections share. It has no loss, and no slow start. */
public final class SimulatedLink {
    // Makes up for sleeps that last too long, as a router's buffer would.
    private static final long BURST_NANOS = 2_000_000;

    private final long roundTripNanos;
    private final double nanosPerByte;
    private long busyUntil = System.nanoTime();

    public SimulatedLink(int roundTripMillis, double megabits) {
        this.roundTripNanos = roundTripMillis * 1_000_000L;
        this.nanosPerByte = 8000 / megabits;
    }

    public static SimulatedLink unlimited() {
        return new SimulatedLink(0, Double.POSITIVE_INFINITY);
    }

    void roundTrip() {
        sleepUntil(System.nanoTime() + roundTripNanos);
    }

    /** Blocks for as long as the link needs to carry these bytes, after those that were queued before. */
    void carry(int bytes) {
        sleepUntil(reserve(bytes));
    }

    private synchronized long reserve(int bytes) {
        busyUntil = Math.max(busyUntil, System.nanoTime() - BURST_NANOS) + (long) (bytes * nanosPerByte);
        return busyUntil;
    }

    private static void sleepUntil(long time) {
        for (long left; (left = time - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
        }
    }
}
