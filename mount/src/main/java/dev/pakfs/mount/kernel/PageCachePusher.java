package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.ViewFilesystem;
import org.jspecify.annotations.Nullable;

/**
 * Puts small files into the page cache with {@code NOTIFY_STORE} before they are read, which saves each a round trip. That
 * happens at a file's first open or, for a reader that scans a folder, earlier, whenever a worker is idle.
 */
final class PageCachePusher {
    private static final int MAX_SIZE = 128 << 10;

    private final ViewFilesystem filesystem;
    private final PushLocks locks = new PushLocks();
    private final @Nullable DirectoryScanDetector scans;

    PageCachePusher(ViewFilesystem filesystem, boolean mayWorkAhead) {
        this.filesystem = filesystem;
        // With one core there is no idle one to work ahead on.
        this.scans = mayWorkAhead && Runtime.getRuntime().availableProcessors() > 1
                ? new DirectoryScanDetector(filesystem)
                : null;
    }

    /** Must return before the open is answered. It uses the reply's body. */
    void opening(long file, FuseReply reply) {
        if (scans != null) {
            scans.opened(file);
        }
        if (isSmallFile(file) && locks.begin(file)) {
            push(file, reply, true);
        }
    }

    /** False if there was nothing to push. */
    boolean pushAhead(FuseReply reply) {
        for (long next; scans != null && (next = scans.next()) != Filesystem.ABSENT; ) {
            if (isSmallFile(next) && locks.tryToBegin(next)) {
                push(next, reply, false);
                return true;
            }
        }
        return false;
    }

    private boolean isSmallFile(long node) {
        long size = filesystem.knownSize(node);
        return size > 0 && size <= MAX_SIZE;
    }

    private void push(long file, FuseReply reply, boolean opening) {
        boolean stored = false;
        try {
            filesystem.readUnlogged(file, reply.body());
            // The kernel declines a node that it has not been told of yet.
            stored = reply.store(file, 0);
        } catch (Throwable e) {
            // The open succeeds, and the read that meets the same failure reports it.
        } finally {
            locks.end(file, opening || stored);
        }
    }
}
