package dev.pakfs.game.extract;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.Parallel;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes files of a build into a folder, on all cores. The kernel locks a folder or a file for each change, so workers
 * keep apart for as long as there are files to take, and only then share the pieces of those that are left.
 * A file appears whole or not at all; one that cannot be read is reported, and the others are still written.
 */
public final class Extraction {
    private static final int PIECE = 1 << 20;
    private static final int RUN_FILES = 64;

    private final Tree tree;
    private final int[] files;
    private final OutputFolder output;
    private final boolean verify;
    private final LongConsumer progress;
    private final Set<Job> unfinished = ConcurrentHashMap.newKeySet();
    private final Map<Integer, PakfsException> failures = new TreeMap<>();
    private final List<Deque<Job>> runs = new ArrayList<>();
    private final AtomicInteger filesWritten = new AtomicInteger();
    private final AtomicLong bytesWritten = new AtomicLong();
    private int nextFile;
    private boolean stopped;

    /** What was written, and why the rest was not. */
    public record Result(int files, long bytes, List<PakfsException> failures) {}

    /** {@code verify} checks each file's stored hash first. {@code progress} hears of bytes done, from any thread. */
    public Extraction(Build build, int[] files, Path folder, boolean verify, LongConsumer progress)
            throws PakfsException {
        this.tree = build.tree();
        this.files = files;
        this.output = new OutputFolder(tree, build.guard(), folder);
        this.verify = verify;
        this.progress = progress;
    }

    public Result run() {
        try {
            Parallel.run(Parallel.CORES, this::work);
        } finally {
            abort();
        }
        return new Result(filesWritten.get(), bytesWritten.get(), List.copyOf(failures.values()));
    }

    /** Stops, from any thread, and removes what is half written. */
    public void abort() {
        synchronized (this) {
            stopped = true;
        }
        unfinished.forEach(Job::close);
    }

    private void work() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(PIECE);
        Deque<Job> run = newRun();
        for (Piece piece = next(run); piece != null; piece = next(run)) {
            try {
                piece.job.copy(piece.position, buffer);
            } catch (PakfsException e) {
                fail(piece.job, e);
                piece.job.close();
            }
        }
    }

    private synchronized Deque<Job> newRun() {
        Deque<Job> run = new ArrayDeque<>();
        runs.add(run);
        return run;
    }

    /** A run holds neighbouring files that have pieces left, and ends with its first large one. */
    private synchronized void fill(Deque<Job> run) {
        while (nextFile < files.length && run.size() < RUN_FILES) {
            var job = new Job(nextFile++);
            run.add(job);
            if (job.entry.size() > PIECE) {
                return;
            }
        }
    }

    private synchronized @Nullable Piece next(Deque<Job> own) {
        if (own.isEmpty()) {
            fill(own);
        }
        Deque<Job> run = own;
        for (int other = 0; run.isEmpty() && other < runs.size(); other++) {
            run = runs.get(other);
        }
        if (run.isEmpty() || stopped) {
            return null;
        }
        Job job = run.getFirst();
        var piece = new Piece(job, job.nextPosition);
        job.nextPosition += PIECE;
        if (job.nextPosition >= job.entry.size() || failures.containsKey(job.number)) {
            run.removeFirst();
        }
        unfinished.add(job);
        return piece;
    }

    private synchronized void fail(Job job, PakfsException failure) {
        boolean inOutput = failure.kind() == PakfsException.Kind.OUTPUT;
        // Later failures of one file only follow from the first.
        if (failures.putIfAbsent(job.number, inOutput ? failure : failure.reading(tree.path(files[job.number])))
                == null) {
            // A full disk would fail every file that is left, and a bad name only its own.
            stopped |= inOutput && job.isWriting();
        }
    }

    private record Piece(Job job, long position) {}

    /** One file. The first of its pieces to arrive opens it, and the last to finish commits it. */
    private final class Job {
        final int number;
        final Entry entry;
        // Guarded by the extraction.
        long nextPosition;
        private final AtomicLong left;
        private @Nullable Content content;
        private @Nullable PendingFile target;
        private boolean closed;
        private volatile boolean writing;

        Job(int number) {
            this.number = number;
            this.entry = tree.entry(files[number]);
            this.left = new AtomicLong(entry.size());
        }

        void copy(long position, ByteBuffer buffer) throws PakfsException {
            if (!open()) {
                return;
            }
            int length = (int) Math.min(PIECE, entry.size() - position);
            requireNonNull(content).read(position, buffer.clear().limit(length));
            writing = true;
            requireNonNull(target).write(position, buffer.flip());
            writing = false;
            progress.accept(length);
            if (left.addAndGet(-length) == 0) {
                target.commit();
                filesWritten.incrementAndGet();
                bytesWritten.addAndGet(entry.size());
                close();
            }
        }

        private synchronized boolean open() throws PakfsException {
            if (target == null && !closed) {
                if (verify) {
                    entry.verify();
                }
                content = content == null ? entry.open() : content;
                target = new PendingFile(output.place(files[number]));
            }
            return !closed;
        }

        boolean isWriting() {
            return writing;
        }

        synchronized void close() {
            closed = true;
            unfinished.remove(this);
            if (target != null) {
                target.close();
            }
            if (content != null) {
                content.close();
            }
        }
    }
}
