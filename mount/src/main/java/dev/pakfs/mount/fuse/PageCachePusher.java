package dev.pakfs.mount.fuse;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.ViewFilesystem;
import org.jspecify.annotations.Nullable;

/**
 * Hands the kernel small files before they are read, which saves each a round trip: at a file's first open or, for a
 * reader that walks a folder, ahead of that, whenever a worker has nothing else to do.
 */
final class PageCachePusher {
    private static final int MAX_SIZE = 128 << 10;

    private final ViewFilesystem filesystem;
    private final PushLocks firstOpens = new PushLocks();
    private final @Nullable DirectoryScanDetector walks;

    PageCachePusher(ViewFilesystem filesystem, boolean mayWorkAhead) {
        this.filesystem = filesystem;
        // With one core there is no idle one to work ahead on.
        this.walks = mayWorkAhead && Runtime.getRuntime().availableProcessors() > 1
                ? new DirectoryScanDetector(filesystem)
                : null;
    }

    /** Must return before the open is answered. It uses the reply's body. */
    void opening(long file, FuseReply reply) {
        if (walks != null) {
            walks.opened(file);
        }
        if (isSmallFile(file) && firstOpens.begin(file)) {
            push(file, reply, true);
        }
    }

    /** False if there was nothing to push. */
    boolean pushAhead(FuseReply reply) {
        for (long next; walks != null && (next = walks.next()) != Filesystem.ABSENT; ) {
            if (isSmallFile(next) && firstOpens.tryToBegin(next)) {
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
            stored = reply.store(file);
        } catch (Throwable e) {
            // The open succeeds, and the read that meets the same failure reports it.
        } finally {
            firstOpens.end(file, opening || stored);
        }
    }
}
