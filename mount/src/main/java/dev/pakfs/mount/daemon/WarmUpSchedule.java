package dev.pakfs.mount.daemon;

import dev.pakfs.game.view.WarmUp;
import dev.pakfs.vfs.io.TaskPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Runs a view's warm-up when nobody waits for the processor: while the back end loads, and then while the mount idles. */
record WarmUpSchedule(BooleanSupplier step, Runnable end) {
    // A method is first compiled after some 200 calls.
    private static final int MIN_STEPS = 400;
    private static final long MAX_NANOS_FOR_MIN_STEPS = TimeUnit.MILLISECONDS.toNanos(60);
    private static final long IDLE_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    static WarmUpSchedule of(WarmUp warmUp) {
        return new WarmUpSchedule(warmUp::step, warmUp::close);
    }

    /** It goes on beyond the minimum for as long as {@code timeToSpare} holds. */
    void runBeforeMounting(BooleanSupplier timeToSpare) {
        long start = System.nanoTime();
        for (int steps = 0;
                (steps < MIN_STEPS && System.nanoTime() - start < MAX_NANOS_FOR_MIN_STEPS)
                        || timeToSpare.getAsBoolean();
                steps++) {
            if (!step.getAsBoolean()) {
                return;
            }
        }
    }

    /** Does the rest on a thread of its own. {@code wasUsed} says whether the mount has had a request since its last call. */
    void finishWhileIdle(BooleanSupplier wasUsed) {
        TaskPool.daemon("pakfs-warm-up", () -> {
                    try {
                        awaitIdle(wasUsed);
                        while (step.getAsBoolean()) {
                            if (wasUsed.getAsBoolean()) {
                                awaitIdle(wasUsed);
                            }
                        }
                    } finally {
                        end.run();
                    }
                })
                .start();
    }

    private static void awaitIdle(BooleanSupplier wasUsed) {
        do {
            LockSupport.parkNanos(IDLE_AFTER_NANOS);
        } while (wasUsed.getAsBoolean());
    }
}
