package dev.pakfs.game.source;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs one task on every core, and waits. The copies share their work through whatever the task draws from. */
public final class Parallel {
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    private Parallel() {}

    /** Calls {@code task} once for each number below {@code count}. */
    public static void forEach(int count, IntConsumer task) {
        forEach(count, CORES, task);
    }

    static void forEach(int count, int threads, IntConsumer task) {
        var next = new AtomicInteger();
        run(Math.min(count, threads), () -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                task.accept(i);
            }
        });
    }

    public static void run(int threads, Runnable task) {
        var failure = new AtomicReference<@Nullable Throwable>();
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<Thread> others = new ArrayList<>();
        while (others.size() < threads - 1) {
            Thread thread = new Thread(guarded, "pakfs-worker");
            thread.start();
            others.add(thread);
        }
        guarded.run();
        // The others hold open files until they end, so an interrupt is kept for later.
        boolean interrupted = false;
        for (Thread thread : others) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (failure.get() instanceof Error error) {
            throw error;
        } else if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
