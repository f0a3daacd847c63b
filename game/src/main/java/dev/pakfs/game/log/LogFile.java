package dev.pakfs.game.log;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.jspecify.annotations.Nullable;

/**
 * A log that a thread of its own formats and writes, so that a reader of the mount never waits for its I/O. A line is in
 * the file within a fraction of a second. None is dropped: if the disk falls far behind, readers wait after all.
 */
public final class LogFile implements Closeable {
    private static final int MAX_PENDING = 1 << 16;
    private static final long BATCH_MILLIS = 100;

    private final Path path;
    private final FileOutputStream out;
    private final boolean existed;
    private final Thread writer = new Thread(this::writeAll, "pakfs-log");
    private List<Line> pending = new ArrayList<>();
    private boolean closed;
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
            this.out = new FileOutputStream(path.toFile(), true);
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage()).replaceFirst(".*\\((.*)\\)$", "$1");
            throw PakfsException.unwritable(path, new IOException(reason, e));
        }
    }

    /** Empties the file, and writes from now on. */
    public void start() throws PakfsException {
        try {
            if (Files.isRegularFile(path)) {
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
            while (pending.size() >= MAX_PENDING && !closed) {
                notifyAll();
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        pending.add(line);
        if (pending.size() == 1) {
            notifyAll();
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
                if (failure == null) {
                    out.write(text.toString().getBytes(UTF_8));
                }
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

    /** Returns once every line is written. A log that never started leaves no trace. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try (out) {
            writer.join();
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
