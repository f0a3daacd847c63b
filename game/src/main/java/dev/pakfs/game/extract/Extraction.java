package dev.pakfs.game.extract;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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
 * Writes files of a view into a folder, on all cores. The kernel locks a folder or a file for each change, so each
 * worker takes its own run of neighbouring files. Only when none are left do workers share the pieces of large ones.
 * A file appears whole or not at all; one that cannot be read is reported, and the others are still written.
 */
public final class Extraction {
    private static final int PIECE = 1 << 20;
    private static final int RUN_FILES = 64;

    private final View view;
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

    /** {@code verify} checks each file's stored hash first. {@code progress} is called from any thread. */
    public Extraction(View view, int[] files, SourceGuard guard, Path folder, boolean verify, LongConsumer progress)
            throws PakfsException {
        this.view = view;
        this.files = files;
        this.output = new OutputFolder(view, guard, folder);
        this.verify = verify;
        this.progress = progress;
    }

    /** What {@code progress} adds up to: the bytes of the files, and 1 for each that is empty or of unknown size. */
    public static long totalProgress(View view, int[] files) {
        return Arrays.stream(files)
                .mapToLong(file -> Math.max(1, knownSize(view.node(file))))
                .sum();
    }

    private static long knownSize(ViewNode node) {
        return node.entry().map(Entry::size).orElse(0L);
    }

    public Result run() {
        try {
            TaskPool.forEach(TaskPool.CORES, TaskPool.CORES, worker -> work());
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

    /** Gives a run the next files, up to the first large one. */
    private synchronized void fill(Deque<Job> run) {
        while (nextFile < files.length && run.size() < RUN_FILES) {
            var job = new Job(nextFile++);
            run.add(job);
            if (job.plannedSize > PIECE) {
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
        if (job.nextPosition >= job.plannedSize || failures.containsKey(job.number)) {
            run.removeFirst();
        }
        unfinished.add(job);
        return piece;
    }

    private synchronized void fail(Job job, PakfsException failure) {
        boolean inOutput = failure.kind() == PakfsException.Kind.OUTPUT;
        // Later failures of one file only follow from the first.
        if (failures.putIfAbsent(job.number, inOutput ? failure : failure.reading(view.path(files[job.number])))
                == null) {
            // A full disk would fail every file that is left, and a bad name only its own.
            stopped |= inOutput && job.isWriting();
        }
    }

    private record Piece(Job job, long position) {}

    /** One file. The first of its pieces to arrive opens it, and the last to finish commits it. */
    private final class Job {
        final int number;
        final ViewNode node;
        // 0 for a generated file, whose size is known only once it is open. One worker writes all of it.
        final long plannedSize;
        // Guarded by the extraction.
        long nextPosition;
        private final AtomicLong copied = new AtomicLong();
        private @Nullable Content content;
        private @Nullable PendingFile target;
        private boolean closed;
        private volatile boolean writing;

        Job(int number) {
            this.number = number;
            this.node = view.node(files[number]);
            this.plannedSize = knownSize(node);
        }

        void copy(long position, ByteBuffer buffer) throws PakfsException {
            if (node.type() == ViewNode.Type.LINK) {
                output.link(files[number]);
                filesWritten.incrementAndGet();
                return;
            } else if (!open()) {
                return;
            }
            long size = requireNonNull(content).size();
            long end = plannedSize == 0 ? size : Math.min(size, position + PIECE);
            for (long at = position; at < end; at += PIECE) {
                int length = (int) Math.min(PIECE, end - at);
                content.read(at, buffer.clear().limit(length));
                writing = true;
                requireNonNull(target).write(at, buffer.flip());
                writing = false;
            }
            progress.accept(plannedSize == 0 ? 1 : end - position);
            if (copied.addAndGet(end - position) == size) {
                requireNonNull(target).commit();
                filesWritten.incrementAndGet();
                bytesWritten.addAndGet(size);
                close();
            }
        }

        private synchronized boolean open() throws PakfsException {
            if (target == null && !closed) {
                for (Entry entry : verify ? node.madeFrom() : List.<Entry>of()) {
                    entry.verify();
                }
                content = content == null ? node.open() : content;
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
