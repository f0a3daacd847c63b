package dev.pakfs.vfs.io;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The one way to run work on several threads. The threads are daemons that end when idle, so a pool is never closed. A
 * task's failure reaches whoever waits for it as it was thrown. No task is ever interrupted, because an interrupt closes
 * a file channel for all the threads that share it.
 */
public final class TaskPool implements Executor {
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    private static final int IDLE_SECONDS = 10;
    private static final int MAX_BATCH = 64;

    private final ThreadPoolExecutor executor;

    /** Work that gives a result. */
    public interface Task<T> {
        T run() throws PakfsException;
    }

    /** What {@link #map} does with each input. */
    public interface Mapping<I, R, E extends Exception> {
        R apply(I input) throws E;
    }

    /** What {@link #forEach} does with each number. */
    public interface IndexedTask<E extends Exception> {
        void run(int index) throws E;
    }

    public TaskPool(String threadName, int threads) {
        executor = new ThreadPoolExecutor(
                threads,
                threads,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> daemon(threadName, task));
        executor.allowCoreThreadTimeOut(true);
    }

    /** A thread, not yet started, that does not keep the JVM from exiting. */
    public static Thread daemon(String name, Runnable task) {
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(task);
    }

    public <T> CompletableFuture<T> start(Task<T> task) {
        return start(this, task);
    }

    /** Starts one task on a thread that ends with it. */
    public static <T> CompletableFuture<T> startAlone(String threadName, Task<T> task) {
        return start(run -> daemon(threadName, run).start(), task);
    }

    private static <T> CompletableFuture<T> start(Executor executor, Task<T> task) {
        var result = new CompletableFuture<T>();
        executor.execute(() -> {
            try {
                result.complete(task.run());
            } catch (PakfsException | RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    /** Waits for a task, through interrupts too, and throws what it threw. */
    public static <T> T await(CompletableFuture<T> result) throws PakfsException {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw TaskPool.<PakfsException>rethrow(requireNonNull(e.getCause()));
        }
    }

    /** The same, but an interrupt ends the wait. The task goes on. */
    public static <T> T awaitInterruptibly(Future<T> result) throws PakfsException, InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw TaskPool.<PakfsException>rethrow(requireNonNull(e.getCause()));
        }
    }

    /** Maps the inputs on all cores. */
    public static <I, R, E extends Exception> List<R> map(List<I> inputs, Mapping<I, R, E> mapping) throws E {
        return map(inputs, CORES, mapping);
    }

    /** The results in the order of the inputs. Failures are handled as in {@link #forEach}. */
    public static <I, R, E extends Exception> List<R> map(List<I> inputs, int threads, Mapping<I, R, E> mapping)
            throws E {
        List<R> results = new ArrayList<>(Collections.nCopies(inputs.size(), null));
        forEach(inputs.size(), threads, index -> results.set(index, mapping.apply(inputs.get(index))));
        return results;
    }

    /**
     * Runs the task for each number below {@code count}, on the caller's thread and up to {@code threads - 1} others, and
     * returns when none is running. A failure stops the rest, and that of the lowest number is thrown.
     */
    public static <E extends Exception> void forEach(int count, int threads, IndexedTask<E> task) throws E {
        // Batches spare short tasks the contention on the counter, and are many enough to even out long ones.
        int batch = Math.max(1, Math.min(MAX_BATCH, count / MAX_BATCH / threads));
        var next = new AtomicInteger();
        var failures = new ConcurrentHashMap<Integer, Throwable>();
        // Futures would do as well, but take every command milliseconds to load.
        var ended = new Semaphore(0);
        Runnable worker = () -> {
            int index = 0;
            try {
                while (failures.isEmpty() && (index = next.getAndAdd(batch)) < count) {
                    for (int end = Math.min(count, index + batch); index < end; index++) {
                        task.run(index);
                    }
                }
            } catch (Exception | Error e) {
                failures.put(index, e);
            } finally {
                ended.release();
            }
        };
        int workers = Math.max(1, Math.min(count, threads));
        for (int others = 1; others < workers; others++) {
            daemon("pakfs-worker", worker).start();
        }
        worker.run();
        ended.acquireUninterruptibly(workers);
        if (!failures.isEmpty()) {
            throw TaskPool.<E>rethrow(requireNonNull(failures.get(Collections.min(failures.keySet()))));
        }
    }

    /** Starts the tasks as their results are asked for. Only a few run ahead, which bounds the memory. */
    public static <T> OrderedResults<T> inOrder(Iterator<? extends Task<T>> tasks, int threads) {
        return new OrderedResults<>(tasks, new TaskPool("pakfs-worker", threads));
    }

    /** A task can throw only unchecked exceptions and the checked one that it declares. This never returns. */
    @SuppressWarnings("unchecked")
    private static <E extends Exception> AssertionError rethrow(Throwable failure) throws E {
        if (failure instanceof Error error) {
            throw error;
        }
        throw (E) failure;
    }

    /** The results of {@link #inOrder}, for one thread to take. */
    public static final class OrderedResults<T> implements AutoCloseable {
        private static final int AHEAD_PER_THREAD = 4;

        private final Iterator<? extends Task<T>> tasks;
        private final TaskPool pool;
        private final Deque<CompletableFuture<T>> started = new ArrayDeque<>();

        private OrderedResults(Iterator<? extends Task<T>> tasks, TaskPool pool) {
            this.tasks = tasks;
            this.pool = pool;
        }

        public T next() throws PakfsException {
            while (started.size() < AHEAD_PER_THREAD * (pool.executor.getCorePoolSize() + 1) && tasks.hasNext()) {
                started.add(pool.start(tasks.next()));
            }
            return await(started.remove());
        }

        /** Drops the tasks that have not begun, and waits for the running ones. */
        @Override
        public void close() {
            pool.executor.getQueue().clear();
            pool.executor.shutdown();
            try {
                pool.executor.awaitTermination(1, TimeUnit.HOURS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
