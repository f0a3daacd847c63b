package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that wait for the network. They end when idle and hold up no exit, so nobody need close them. */
public final class Threads implements Executor {
    private final ThreadPoolExecutor pool;

    public interface Task<T> {
        T run() throws PakfsException;
    }

    public Threads(String name, int count) {
        pool = new ThreadPoolExecutor(count, count, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            var thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        });
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    public <T> CompletableFuture<T> start(Task<T> task) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return task.run();
                    } catch (PakfsException e) {
                        throw new CompletionException(e);
                    }
                },
                pool);
    }

    public static <T> T await(CompletableFuture<T> result) throws PakfsException {
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof PakfsException worded) {
                throw worded;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException bug ? bug : e;
        }
    }
}
