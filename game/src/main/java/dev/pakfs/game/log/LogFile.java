package dev.pakfs.game.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A log that a thread of its own formats and writes, so that a reader of the mount never waits for its I/O. A line is in
 * the file within a fraction of a second. If the disk or a pipe falls far behind, readers wait after all. Only if it
 * takes nothing for {@link BoundedWait#STALL} is the log given up, and that is its {@link #failure}.
 */
public final class LogFile implements Closeable {
    private static final int MAX_PENDING = 1 << 16;
    private static final long BATCH_MILLIS = 100;
    // The unit of progress. A pipe takes a write only as fast as its reader makes room.
    private static final int PIECE = 4096;
    // Windows forbids reading a locked range, so the lock lies past any end.
    private static final long LOCK_POSITION = Long.MAX_VALUE - 1;

    private final Path path;
    private final FileOutputStream out;
    private final boolean existed;
    private final boolean isRegularFile;
    private final Thread writer = new Thread(this::writeAll, "pakfs-log");
    private List<Line> pending = new ArrayList<>();
    private boolean closed;
    private volatile long lastProgress = System.nanoTime();
    private volatile boolean hurried;
    private volatile @Nullable PakfsException failure;

    /** Is formatted on the writer's thread, as a line with its end or as nothing. */
    interface Line {
        void appendTo(StringBuilder text);
    }

    /** Makes sure that the file can be written, but leaves what it holds until {@link #start}. */
    public LogFile(Path path) throws PakfsException {
        this.path = path;
        this.existed = Files.exists(path, LinkOption.NOFOLLOW_LINKS);
        try {
            // Opening a named pipe waits for its reader.
            this.out = BoundedWait.call(BoundedWait.STALL, () -> new FileOutputStream(path.toFile(), true));
        } catch (TimeoutException e) {
            throw PakfsException.output(path, "it is a pipe that nothing reads", "Start its reader first")
                    .causedBy(e);
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage()).replaceFirst(".*\\((.*)\\)$", "$1");
            throw PakfsException.unwritable(path, new IOException(reason, e));
        }
        isRegularFile = Files.isRegularFile(path);
        if (isRegularFile && isLockedByAnother()) {
            throw PakfsException.output(path, "another mount writes to it", "Give each its own log");
        }
    }

    private boolean isLockedByAnother() {
        try {
            return out.getChannel().tryLock(LOCK_POSITION, 1, false) == null;
        } catch (IOException e) {
            // The filesystem has no locks.
            return false;
        }
    }

    /** Empties the file, and writes from now on. */
    public void start() throws PakfsException {
        try {
            if (isRegularFile) {
                out.getChannel().truncate(0);
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(path, e);
        }
        writer.setDaemon(true);
        writer.start();
    }

    /** Why the log is incomplete, if it is. */
    public Optional<PakfsException> failure() {
        return Optional.ofNullable(failure);
    }

    synchronized void add(Line line) {
        try {
            long since = pending.size() >= MAX_PENDING ? System.nanoTime() : 0;
            while (pending.size() >= MAX_PENDING && !closed && !hasStalled(since)) {
                notifyAll();
                wait(BATCH_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (failure != null) {
            return;
        }
        pending.add(line);
        if (pending.size() == 1) {
            notifyAll();
        }
    }

    /** Gives the log up if it has taken nothing for too long, counted from {@code since} at the earliest. */
    private boolean hasStalled(long since) {
        long now = System.nanoTime();
        if (failure == null
                && Math.min(now - since, hurried ? Long.MAX_VALUE : now - lastProgress) > BoundedWait.STALL.toNanos()) {
            failure = PakfsException.output(path, "its reader has stalled, so lines are lost", "Record into a file");
        }
        return failure != null;
    }

    /** From now on a slow reader counts as a stalled one, so that a signal ends the process soon. */
    public void hurry() {
        hurried = true;
    }

    private void write(byte[] bytes) throws IOException {
        int piece = isRegularFile ? bytes.length : PIECE;
        for (int start = 0; start < bytes.length && failure == null; start += piece) {
            out.write(bytes, start, Math.min(piece, bytes.length - start));
            lastProgress = System.nanoTime();
        }
    }

    private void writeAll() {
        var text = new StringBuilder();
        for (List<Line> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
            text.setLength(0);
            try {
                for (Line line : batch) {
                    line.appendTo(text);
                }
                write(text.toString().getBytes(UTF_8));
            } catch (IOException e) {
                failure = PakfsException.unwritable(path, e);
            } catch (RuntimeException | OutOfMemoryError e) {
                // If this thread ended, the queue would fill and stop every reader.
                failure = PakfsException.unwritable(path, new IOException(e.toString(), e));
            }
        }
    }

    /** Empty once the log is closed. It waits for more lines, so that a busy mount wakes this thread rarely and an idle one never. */
    @SuppressWarnings("WaitNotInLoop")
    private synchronized List<Line> nextBatch() {
        try {
            while (pending.isEmpty() && !closed) {
                wait();
            }
            if (!closed && pending.size() < MAX_PENDING) {
                wait(BATCH_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<Line> batch = pending;
        pending = new ArrayList<>();
        notifyAll();
        return batch;
    }

    /** Returns once every line is written, or the log has failed. A log that never started leaves no trace. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            for (long since = System.nanoTime(); writer.isAlive() && !hasStalled(since); ) {
                writer.join(BATCH_MILLIS);
            }
            // Windows deletes no file that is open.
            out.close();
            if (writer.getState() == Thread.State.NEW && !existed) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            failure = PakfsException.unwritable(path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
