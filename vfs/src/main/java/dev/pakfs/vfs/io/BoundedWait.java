package dev.pakfs.vfs.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/** Puts a time limit on a call that can block for ever, such as opening a pipe or touching a mount. */
public final class BoundedWait {
    /** How long a pipe or a program may make no progress before it is given up. Tests shorten it. */
    public static final Duration STALL = Duration.ofSeconds(Long.getLong("pakfs.stallSeconds", 10));

    private static final long MIN_PAUSE_NANOS = 200_000;
    private static final long MAX_PAUSE_NANOS = 50_000_000;

    private BoundedWait() {}

    /** A call that may block. */
    public interface BlockingCall<T> {
        T run() throws IOException;
    }

    /** What {@link #until} waits for. */
    public interface Condition<E extends Exception> {
        boolean holds() throws E;
    }

    /** Runs the call on a thread of its own, which is interrupted and left behind if the time runs out. */
    public static <T> T call(Duration limit, BlockingCall<T> call) throws IOException, TimeoutException {
        var task = new FutureTask<>(call::run);
        TaskPool.daemon("pakfs-bounded", task).start();
        try {
            return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TimeoutException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        } finally {
            task.cancel(true);
        }
    }

    /** Polls until the condition holds. False if the time runs out first. */
    public static <E extends Exception> boolean until(Duration limit, Condition<E> condition) throws E {
        for (long start = System.nanoTime(); !condition.holds(); ) {
            long waited = System.nanoTime() - start;
            if (waited > limit.toNanos()) {
                return false;
            }
            // Most waits are short, so the pauses start small and grow.
            LockSupport.parkNanos(Math.min(MAX_PAUSE_NANOS, MIN_PAUSE_NANOS + waited / 4));
        }
        return true;
    }
}
