package dev.pakfs.vfs.read;

import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads that read ahead. They start a step only on a core that demand reads leave free. */
final class ReadAheadPool implements AutoCloseable {
    /** Work in short steps, so that it can give way between them. */
    interface Job {
        /** False when there is nothing more to do. */
        boolean step();
    }

    private final int cores;
    private final AtomicInteger busy = new AtomicInteger();
    private final Set<Job> jobs = new LinkedHashSet<>();
    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean hasJobs;
    private boolean closed;

    ReadAheadPool(int cores) {
        this.cores = cores;
    }

    void demandStarts() {
        busy.incrementAndGet();
    }

    void demandEnds() {
        busy.decrementAndGet();
        if (hasJobs) {
            synchronized (this) {
                notifyAll();
            }
        }
    }

    /** Holds up a prefetching thread while demand reads use every core. */
    void awaitFreeCore() {
        while (busy.get() >= Math.max(2, cores)) {
            LockSupport.parkNanos(200_000);
        }
    }

    synchronized void submit(Job job) {
        if (closed || !jobs.add(job)) {
            return;
        }
        hasJobs = true;
        while (threads.size() < cores) {
            Thread thread = TaskPool.daemon("pakfs-read-ahead", this::work);
            threads.add(thread);
            thread.start();
        }
        notifyAll();
    }

    private void work() {
        for (Job job = next(); job != null; job = next()) {
            try {
                if (!job.step()) {
                    remove(job);
                }
            } catch (RuntimeException | Error e) {
                // The thread lives on. The read that needs these blocks will meet the same failure, and report it.
                remove(job);
            } finally {
                busy.decrementAndGet();
            }
        }
    }

    /** Jobs take turns, and stay queued while they run, so that several workers can serve one. */
    private synchronized @Nullable Job next() {
        try {
            while (!closed && (jobs.isEmpty() || busy.get() >= cores)) {
                wait();
            }
        } catch (InterruptedException e) {
            return null;
        }
        if (closed) {
            return null;
        }
        busy.incrementAndGet();
        Job job = jobs.iterator().next();
        jobs.remove(job);
        jobs.add(job);
        return job;
    }

    private synchronized void remove(Job job) {
        jobs.remove(job);
        hasJobs = !jobs.isEmpty();
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
