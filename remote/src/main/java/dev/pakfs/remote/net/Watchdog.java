package dev.pakfs.remote.net;

import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Aborts a request that makes too little progress. A socket's time-out restarts with every byte, so without this a
 * server that sends a byte now and then could hold a reader forever.
 */
final class Watchdog {
    private final long timeoutNanos;
    private final Runnable abort;
    private volatile long deadline;
    private volatile boolean stopped;
    private volatile boolean fired;

    Watchdog(Duration timeout, Runnable abort) {
        this.timeoutNanos = timeout.toNanos();
        this.abort = abort;
        extend();
        check();
    }

    /** Gives the request its whole time-out again. */
    void extend() {
        deadline = System.nanoTime() + timeoutNanos;
    }

    void stop() {
        stopped = true;
    }

    /** Throws a time-out if the request's failure came from being aborted here. */
    void throwIfFired() throws SocketTimeoutException {
        if (fired) {
            throw new SocketTimeoutException();
        }
    }

    private void check() {
        long left = deadline - System.nanoTime();
        if (stopped) {
            return;
        }
        if (left > 0) {
            // Short steps let a finished request be freed soon.
            long delay = Math.min(left, TimeUnit.SECONDS.toNanos(1));
            CompletableFuture.delayedExecutor(delay, TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(this::check);
        } else {
            fired = true;
            abort.run();
        }
    }
}
