package dev.pakfs.game.content;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The generated files that were used last, within a bound. It is strictly least-recently-used, and keeps the newest file
 * whatever its size: a {@code stat} generates a file, and the {@code open} that follows must find it. A cache that
 * admits by frequency would turn most new files away.
 */
final class GeneratedBytesCache {
    // What an entry costs besides its bytes.
    private static final int OVERHEAD = 200;

    private final long bound;
    private final Map<Object, byte[]> files = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Object, CompletableFuture<byte[]>> inProgress = new ConcurrentHashMap<>();
    private long used;

    GeneratedBytesCache(long bound) {
        this.bound = bound;
    }

    /** Threads that want one file at once generate it once. */
    byte[] get(Object key, TaskPool.Task<byte[]> generator) throws PakfsException {
        var own = new CompletableFuture<byte[]>();
        CompletableFuture<byte[]> running = inProgress.putIfAbsent(key, own);
        if (running != null) {
            return TaskPool.await(running);
        }
        try {
            byte[] bytes = find(key);
            if (bytes == null) {
                bytes = generator.run();
                keep(key, bytes);
            }
            own.complete(bytes);
            return bytes;
        } catch (PakfsException | RuntimeException | Error e) {
            own.completeExceptionally(e);
            throw e;
        } finally {
            inProgress.remove(key);
        }
    }

    private synchronized byte @Nullable [] find(Object key) {
        return files.get(key);
    }

    private synchronized void keep(Object key, byte[] bytes) {
        files.put(key, bytes);
        used += bytes.length + OVERHEAD;
        for (Iterator<byte[]> oldest = files.values().iterator(); used > bound && files.size() > 1; oldest.remove()) {
            used -= oldest.next().length + OVERHEAD;
        }
    }
}
