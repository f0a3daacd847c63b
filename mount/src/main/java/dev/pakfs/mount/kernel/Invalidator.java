package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.StaleNodes;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;

/**
 * Invalidates the kernel's caches after a change of layers. A notification that drops a dentry or a file's pages waits
 * for locks that a queued request holds, and for ever if the daemon is killed just then. So only attributes and listings
 * are invalidated. The kernel then asks about the old node, gets {@code ESTALE}, and looks its path up again by itself.
 * For the same reason no negative dentry is ever cached.
 */
final class Invalidator {
    private static final int NOTIFY_INVAL_INODE = 2;
    private static final int NOTIFICATION_BYTES = 40;
    private static final long ATTRIBUTES_ONLY = -1;
    private static final long SETTLE_MILLIS = 50;
    // The rest is put right when it is next used, at the cost of a second lookup.
    private static final int MAX_PATHS = 10_000;
    private static final int MAX_RENEWING = 8;

    private final FuseDevice device;
    private final Queue<Integer> renewing = new ConcurrentLinkedQueue<>();
    private final StampedLock cachedReplyLock = new StampedLock();
    private final ByteBuffer notification =
            ByteBuffer.allocateDirect(NOTIFICATION_BYTES).order(ByteOrder.nativeOrder());

    Invalidator(FuseDevice device) {
        this.device = device;
    }

    /** To be held from before an answer that the kernel caches is worked out until it is sent. */
    Lock cachedReplyLock() {
        return cachedReplyLock.asReadLock();
    }

    /**
     * A replaced file that is open must still answer {@code fstat}, which looks to us like {@code stat} on its path. So
     * its name is renewed by a {@code statfs} from the thread that asked for the change, which alone gets {@code ESTALE}.
     */
    boolean isRenewing(int thread) {
        return renewing.contains(thread);
    }

    synchronized List<String> change(TaskPool.Task<StaleNodes> change, int thread) throws PakfsException {
        if (renewing.size() == MAX_RENEWING) {
            renewing.remove();
        }
        renewing.add(thread);
        StaleNodes stale = change.run();
        cachedReplyLock.unlockWrite(cachedReplyLock.writeLock());
        drop(stale);
        // An answer from before the change has been sent by now, but its caller may not have woken to cache it yet.
        try {
            Thread.sleep(SETTLE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return drop(stale);
    }

    private List<String> drop(StaleNodes stale) {
        List<String> known = new ArrayList<>();
        for (long node : stale.nodes()) {
            if (send(node, ATTRIBUTES_ONLY) && known.size() < MAX_PATHS) {
                known.add(stale.paths().apply(node));
            }
        }
        for (long folder : stale.folders()) {
            send(folder, 0);
        }
        return known;
    }

    /** False if the kernel does not have the node. */
    private boolean send(long node, long from) {
        notification
                .clear()
                .putInt(NOTIFICATION_BYTES)
                .putInt(NOTIFY_INVAL_INODE)
                .putLong(0);
        notification.putLong(node).putLong(from).putLong(0);
        return device.send(Libc.address(notification), NOTIFICATION_BYTES);
    }
}
