package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs jobs on several threads and hands out their results in order. Only a few run ahead, which bounds the memory. */
public final class InOrder<T> implements AutoCloseable {
    private static final int AHEAD = 4;

    private final Iterator<? extends Job<T>> jobs;
    private final int window;
    private final ExecutorService workers;
    private final Deque<Future<T>> pending = new ArrayDeque<>();

    public interface Job<T> {
        T run() throws PakfsException;
    }

    public InOrder(Iterator<? extends Job<T>> jobs, int threads) {
        this.jobs = jobs;
        this.window = AHEAD * (threads + 1);
        this.workers = Executors.newFixedThreadPool(threads, task -> {
            var thread = new Thread(task, "pakfs-worker");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** The results for all the inputs. The first failure, in their order, ends it. */
    public static <I, R> List<R> map(List<I> inputs, int threads, Mapping<I, R> mapping) throws PakfsException {
        // Batches spare small inputs the hand-over, and are many enough to even out large ones.
        int batch = Math.max(1, Math.min(64, inputs.size() / (64 * threads)));
        List<Job<List<R>>> jobs = new ArrayList<>();
        for (int start = 0; start < inputs.size(); start += batch) {
            List<I> some = inputs.subList(start, Math.min(start + batch, inputs.size()));
            jobs.add(() -> {
                List<R> results = new ArrayList<>();
                for (I input : some) {
                    results.add(mapping.apply(input));
                }
                return results;
            });
        }
        List<R> all = new ArrayList<>();
        try (var results = new InOrder<>(jobs.iterator(), threads)) {
            results.submit(jobs.size());
            while (all.size() < inputs.size()) {
                all.addAll(results.next());
            }
        }
        return all;
    }

    /** What is done with each input. */
    public interface Mapping<I, R> {
        R apply(I input) throws PakfsException;
    }

    public T next() throws PakfsException {
        submit(window);
        try {
            return pending.remove().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof PakfsException failure) {
                throw failure;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        }
    }

    private void submit(int limit) {
        while (pending.size() < limit && jobs.hasNext()) {
            pending.add(workers.submit(jobs.next()::run));
        }
    }

    /** Waits for the running jobs, since an interrupt would close the files that they share. */
    @Override
    public void close() {
        pending.forEach(job -> job.cancel(false));
        workers.shutdown();
        try {
            workers.awaitTermination(1, TimeUnit.HOURS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
