package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.fuse.PendingSignals;
import dev.pakfs.vfs.io.TaskPool;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * The threads that take requests from the device. A request may wait long, for a server or a log's reader, and its caller
 * cannot even be killed until it is answered. So when every worker is stuck another is added, which can then read the
 * kernel's INTERRUPT, and an interrupted request is answered with {@code EINTR} while its worker goes on waiting.
 */
final class KernelWorkers {
    private static final long CHECK_MILLIS = 50;
    private static final int MAX_WORKERS = 256;

    private final FuseDevice device;
    private final KernelSession session;
    // One for each worker.
    private final List<FuseRequest> requests = new CopyOnWriteArrayList<>();
    // By the id of the interrupted request, the milliseconds that it has waited since.
    private final Map<Long, Long> interrupted = new ConcurrentHashMap<>();
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicBoolean checkIsDue = new AtomicBoolean();
    private volatile boolean anyServed;

    KernelWorkers(FuseDevice device, KernelSession session) {
        this.device = device;
        this.session = session;
    }

    /** Serves until the mount ends. */
    void work() {
        work(false);
    }

    /** An extra worker ends once another is idle. */
    private void work(boolean isExtra) {
        var request = new FuseRequest(session.maxWrite());
        var reply = new FuseReply(device);
        BooleanSupplier idleWork = () -> workAhead(reply);
        requests.add(request);
        try {
            for (boolean needed = true; needed && device.receive(request, idleWork); ) {
                if (request.opcode() == FuseRequest.INTERRUPT) {
                    interrupted.put(request.i64(0), 0L);
                    checkSoon();
                    continue;
                }
                beginBusy();
                session.serve(request, reply);
                needed = endBusy() || !isExtra;
            }
        } finally {
            requests.remove(request);
            checkSoon();
        }
    }

    /** Work ahead reads storage too, so it can leave its worker stuck just as a request can. */
    private boolean workAhead(FuseReply reply) {
        beginBusy();
        try {
            return session.workAhead(reply);
        } finally {
            endBusy();
        }
    }

    private void beginBusy() {
        if (busy.incrementAndGet() >= requests.size()) {
            checkSoon();
        }
    }

    /** Returns whether all workers were busy until now. */
    private boolean endBusy() {
        // All workers share this field, so it is written only when it changes.
        if (!anyServed) {
            anyServed = true;
        }
        return busy.getAndDecrement() >= requests.size();
    }

    private void checkSoon() {
        if (!checkIsDue.get() && checkIsDue.compareAndSet(false, true)) {
            anyServed = false;
            CompletableFuture.delayedExecutor(CHECK_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(this::check);
        }
    }

    private void check() {
        boolean stalled = !anyServed;
        checkIsDue.set(false);
        boolean allBusy = !requests.isEmpty() && busy.get() >= requests.size();
        if (allBusy && stalled && requests.size() < MAX_WORKERS) {
            TaskPool.daemon("pakfs-fuse-extra", () -> work(true)).start();
        }
        interrupted.replaceAll((unique, waited) -> waited + CHECK_MILLIS);
        interrupted.entrySet().removeIf(entry -> settle(entry.getKey(), entry.getValue()));
        if (allBusy || !interrupted.isEmpty()) {
            checkSoon();
        }
    }

    /** Answers an interrupted request if it is time to. False while it must be looked at again. */
    private boolean settle(long unique, long waitedMillis) {
        for (FuseRequest request : requests) {
            if (request.isInterruptible(unique)) {
                boolean ends = PendingSignals.endWait(request.caller(), waitedMillis);
                if (ends && request.takeOverReply(unique)) {
                    device.sendError(unique, Errno.EINTR);
                }
                return ends;
            }
        }
        // It has been answered, unless its worker has read it but not yet begun.
        return waitedMillis > 10 * CHECK_MILLIS;
    }
}
