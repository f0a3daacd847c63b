package dev.pakfs.mount.jnr;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.fuse.PendingSignals;
import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a signal end a wait for a server under libfuse, which only sets a flag on the request. The work runs on another
 * thread while libfuse's worker watches that flag. With local storage it is simply called.
 */
final class InterruptibleCalls {
    private static final long CHECK_MILLIS = 50;
    private static final int MAX_THREADS = 64;

    private final Filesystem filesystem;
    private final @Nullable TaskPool pool;

    InterruptibleCalls(Filesystem filesystem, boolean mayWait) {
        this.filesystem = filesystem;
        this.pool = mayWait ? new TaskPool("pakfs-fuse-read", MAX_THREADS) : null;
    }

    /** The request's buffer is gone once it is answered, so the other thread reads into one of its own. */
    int read(long handle, long position, ByteBuffer into, int thread, BooleanSupplier isInterrupted)
            throws IOException {
        if (pool == null) {
            return filesystem.read(handle, position, into, thread);
        }
        ByteBuffer bytes = ByteBuffer.allocate(into.remaining());
        int count = await(pool, () -> filesystem.read(handle, position, bytes, thread), thread, isInterrupted);
        into.put(bytes.array(), 0, count);
        return count;
    }

    /** Finding a generated file's size may read all that it is made from. */
    Attributes attributes(long node, int thread, BooleanSupplier isInterrupted) throws IOException {
        return pool == null
                ? filesystem.attributes(node)
                : await(pool, () -> filesystem.attributes(node), thread, isInterrupted);
    }

    private static <T> T await(TaskPool pool, Callable<T> work, int thread, BooleanSupplier isInterrupted)
            throws IOException {
        var result = new FutureTask<>(work);
        pool.execute(result);
        for (long waited = 0; waited == 0 || !PendingSignals.endWait(thread, waited); ) {
            try {
                return result.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException | InterruptedException e) {
                waited += isInterrupted.getAsBoolean() ? CHECK_MILLIS : 0;
            } catch (ExecutionException e) {
                if (e.getCause() instanceof IOException failure) {
                    throw failure;
                }
                throw new IllegalStateException(e.getCause());
            }
        }
        result.cancel(false);
        throw new ErrnoException(Errno.EINTR);
    }
}
