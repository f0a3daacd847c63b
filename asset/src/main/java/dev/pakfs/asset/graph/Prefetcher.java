package dev.pakfs.asset.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fetches into the cache what a reader will want next: the imports of each package that it opens, nearest first, and
 * the files of a recorded run in their order. An open is only queued here; threads of its own do the rest.
 */
public final class Prefetcher implements AccessListener, AutoCloseable {
    private static final int MAX_THREADS = 16;
    private static final int TRIAL_FILES = 16;
    private static final int MAX_TRIAL_NODES = 100_000;
    private static final long PAUSE_MILLIS = 50;
    private static final long CLOSE_MILLIS = 2000;
    // More threads help only while they wait for storage.
    private static final long SLOW_NANOS = 2_000_000;

    private final Tree tree;
    private final Supplier<PackageGraph> graph;
    private final Mode mode;
    private final Dispatcher dispatcher;
    private final PrefetchBudget budget;
    private final Deque<Integer> opened = new ArrayDeque<>();
    private final Queue<QueuedPackage> queue = new PriorityQueue<>();
    private final Set<PackageNode> started = new HashSet<>();
    private final Deque<Integer> recorded = new ArrayDeque<>();
    private final List<Thread> threads = new ArrayList<>();
    private long sequence;
    private int opensWithoutImports;
    private int opensSkipped;
    private long lastOpenNanos;
    private boolean awaitsPause;
    private boolean closed;
    private volatile boolean hasGraph;

    /** When imports are followed. */
    public enum Mode {
        /** While storage is slow, and otherwise for a few files, if the reader pauses. */
        AUTO,
        ON,
        OFF
    }

    /** What was prefetched, and how much of that was opened while the cache still had it. */
    public record Statistics(long files, long bytes, long filesUsed, long bytesUsed) {}

    private record QueuedPackage(PackageNode node, int distance, long sequence) implements Comparable<QueuedPackage> {
        @Override
        public int compareTo(QueuedPackage other) {
            return distance != other.distance
                    ? Integer.compare(distance, other.distance)
                    : Long.compare(sequence, other.sequence);
        }
    }

    /** The graph is asked for when it is first needed. */
    public Prefetcher(Tree tree, Supplier<PackageGraph> graph, Dispatcher dispatcher, Mode mode) {
        this.tree = tree;
        this.graph = graph;
        this.mode = mode;
        this.dispatcher = dispatcher;
        this.budget = new PrefetchBudget(dispatcher.prefetchShare());
    }

    /** Fetches these files in order, as far ahead of the reader as the share allows. */
    public synchronized void preload(List<Integer> files) {
        recorded.addAll(files);
        wake();
    }

    public synchronized Statistics statistics() {
        return budget.statistics();
    }

    @Override
    public synchronized void opened(int file, int thread) {
        boolean stalled = !budget.hasCredit();
        if (budget.opened(file)) {
            opensWithoutImports = 0;
        } else if (stalled && isHeader(file)) {
            // The reader opened a package that was not foreseen, so the queued ones are unlikely to be read either.
            queue.clear();
        }
        lastOpenNanos = System.nanoTime();
        boolean eager = isEager();
        boolean follows = eager || mayTryAFewFiles();
        // In a run of packages that import nothing, ever fewer are looked at, down to one in 256.
        if (follows && ++opensSkipped >= 1 << Math.min(opensWithoutImports / 4, 8) && (!eager || isHeader(file))) {
            opensSkipped = 0;
            opened.add(file);
            if (!eager && opened.size() > TRIAL_FILES) {
                opened.remove();
            }
        }
        if (!recorded.isEmpty() || (follows && hasImportsToFollow() && (eager || !awaitsPause))) {
            wake();
        }
    }

    /** Whether to follow every open. On fast storage a read costs less than predicting it. */
    private boolean isEager() {
        return mode == Mode.ON || (mode == Mode.AUTO && dispatcher.isStorageSlow());
    }

    /** Whether to prefetch a little on fast storage. Not in a large build, whose graph is costly to make. */
    private boolean mayTryAFewFiles() {
        return mode == Mode.AUTO && budget.files() < TRIAL_FILES && tree.nodeLimit() <= MAX_TRIAL_NODES;
    }

    /** On fast storage imports are followed only while the reader pauses, so as not to slow it. */
    private boolean mayFollowNow() {
        return isEager()
                || (mayTryAFewFiles()
                        && System.nanoTime() - lastOpenNanos >= TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
    }

    private boolean hasImportsToFollow() {
        return !opened.isEmpty() || !queue.isEmpty();
    }

    private boolean isHeader(int file) {
        return PackageFile.of(new String(tree.name(file), UTF_8))
                .filter(PackageFile::isHeader)
                .isPresent();
    }

    private void work() {
        for (Runnable task = next(); task != null; task = next()) {
            long start = System.nanoTime();
            try {
                task.run();
            } catch (RuntimeException | OutOfMemoryError e) {
                // Prefetching is only a guess. A read of the same file meets the failure again, and reports it.
                continue;
            }
            if (System.nanoTime() - start > SLOW_NANOS) {
                addThread();
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        try {
            while (!closed) {
                if (!budget.hasCredit()) {
                    opened.clear();
                } else if (!opened.isEmpty() && mayFollowNow()) {
                    int file = opened.remove();
                    return () -> followOpen(file);
                } else if (!queue.isEmpty() && mayFollowNow()) {
                    QueuedPackage next = queue.remove();
                    if (started.add(next.node)) {
                        return () -> fetchPackage(next);
                    }
                    continue;
                } else if (!recorded.isEmpty()) {
                    int file = recorded.remove();
                    return () -> fetch(file);
                }
                awaitsPause = budget.hasCredit() && mayTryAFewFiles() && hasImportsToFollow();
                wait(awaitsPause ? PAUSE_MILLIS : 0);
                awaitsPause = false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return null;
    }

    private void followOpen(int file) {
        if (!isHeader(file)) {
            return;
        }
        // The graph of a large build takes a while, and is not worth it for a file that only looks like a package.
        boolean isPackage = hasGraph || tree.entry(file).isChunk() || parses(file);
        hasGraph = isPackage;
        List<PackageNode> imports = isPackage
                ? graph.get().containing(file).map(graph.get()::imports).orElse(List.of())
                : List.of();
        synchronized (this) {
            opensWithoutImports = imports.isEmpty() ? opensWithoutImports + 1 : 0;
            enqueue(imports, 1);
        }
    }

    private boolean parses(int file) {
        try {
            return PackageEntries.parse(tree.entry(file)).importedPackages() != null;
        } catch (PakfsException e) {
            return false;
        }
    }

    /** Fetches a package's header and exports. The engine reads bulk data later and in part, so that is left out. */
    private void fetchPackage(QueuedPackage next) {
        PackageGraph packages = graph.get();
        // Where the container header has the imports, other threads need not wait for this package's bytes.
        boolean knownAhead = packages.store().row(next.node.id()) != null;
        if (knownAhead) {
            enqueue(packages.imports(next.node), next.distance + 1);
        }
        for (int file : packages.files(next.node)) {
            if (isHeader(file) || Names.fold(tree.path(file)).endsWith(PackageFile.EXPORTS)) {
                fetch(file);
            }
        }
        if (!knownAhead) {
            enqueue(packages.imports(next.node), next.distance + 1);
        }
    }

    private void fetch(int file) {
        Entry entry = tree.entry(file);
        long length;
        synchronized (this) {
            length = budget.take(file, entry.size());
        }
        try (Content content = entry.open()) {
            content.prefetch(length);
        } catch (PakfsException e) {
            // The read that wants this file will meet the failure again, and reports it.
        }
    }

    private synchronized void enqueue(List<PackageNode> packages, int distance) {
        for (PackageNode node : packages) {
            if (!started.contains(node)) {
                queue.add(new QueuedPackage(node, distance, sequence++));
            }
        }
        if (!queue.isEmpty()) {
            notifyAll();
        }
    }

    private void wake() {
        if (threads.isEmpty()) {
            addThread();
        }
        notifyAll();
    }

    private synchronized void addThread() {
        boolean backlog = threads.isEmpty() || queue.size() + recorded.size() > threads.size();
        if (!closed && backlog && threads.size() < MAX_THREADS) {
            Thread thread = TaskPool.daemon("pakfs-prefetch", this::work);
            threads.add(thread);
            thread.start();
        }
    }

    /** Returns when no thread reads any more, so that the containers can be closed, or after a bound if storage stalls. */
    @Override
    public void close() {
        List<Thread> running;
        synchronized (this) {
            closed = true;
            notifyAll();
            running = List.copyOf(threads);
        }
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(CLOSE_MILLIS);
        try {
            for (Thread thread : running) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
