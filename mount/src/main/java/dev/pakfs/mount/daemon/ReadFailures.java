package dev.pakfs.mount.daemon;

import dev.pakfs.vfs.io.Debug;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Why reads have failed. A program sees only EIO, so each reason is printed once and kept for {@code status}. */
final class ReadFailures implements Consumer<Throwable> {
    private static final int MAX_KEPT = 20;
    private static final int MAX_UNPRINTED = 1000;

    private final Consumer<String> warnings;
    // By their messages, the oldest first.
    private final Map<String, Throwable> recent = new LinkedHashMap<>();
    // A stalled reader of standard error must not hold up the mount's workers, so what cannot be printed is dropped.
    private final Executor printer = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_UNPRINTED),
            task -> TaskPool.daemon("pakfs-warnings", task),
            new ThreadPoolExecutor.DiscardPolicy());
    private long count;

    ReadFailures(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    @Override
    public void accept(Throwable failure) {
        String message = PakfsException.messageOf(failure);
        if (keep(message, failure)) {
            printer.execute(() -> print(message, failure));
        }
    }

    private void print(String message, Throwable failure) {
        warnings.accept(message);
        if (Debug.ENABLED) {
            System.err.print(Debug.stackTrace(failure));
        }
    }

    synchronized long count() {
        return count;
    }

    synchronized List<String> messages() {
        return List.copyOf(recent.keySet());
    }

    synchronized String stackTraces() {
        return recent.values().stream().map(Debug::stackTrace).collect(Collectors.joining());
    }

    private synchronized boolean keep(String message, Throwable failure) {
        count++;
        boolean isNew = recent.putIfAbsent(message, failure) == null;
        if (recent.size() > MAX_KEPT) {
            recent.remove(recent.keySet().iterator().next());
        }
        return isNew;
    }
}
