package dev.pakfs.mount.kernel;

import static dev.pakfs.mount.kernel.BackingFiles.NONE;
import static java.util.Objects.requireNonNull;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.HostFile;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Knows which nodes the kernel reads straight from a host file. The kernel wants all who have a node open to use the same
 * backing file, or none. It would also write to that file, which is a source, so a node that has one cannot be changed
 * until its last reader has closed it.
 */
final class Passthrough {
    // A program that has closed a file may open it for writing before we have heard of the close.
    private static final Duration RELEASE_WAIT = Duration.ofSeconds(2);

    private final BackingFiles backingFiles;
    private final Map<Long, NodeInUse> nodes = new HashMap<>();

    /** The first of a node's users settles its backing file for all who follow. */
    private static final class NodeInUse {
        // Guarded by the lock of the map.
        int users;
        private int backing = -1;

        synchronized int backing(IntSupplier ifUnsettled) {
            if (backing < 0) {
                backing = ifUnsettled.getAsInt();
            }
            return backing;
        }
    }

    Passthrough(BackingFiles backingFiles) {
        this.backingFiles = backingFiles;
    }

    /** Gives the id of the node's backing file, or {@link BackingFiles#NONE}. {@link #release} must follow. */
    int retainForReading(long node, Supplier<Optional<HostFile>> hostFile, FuseReply reply) {
        NodeInUse used = retain(node);
        try {
            return used.backing(() ->
                    hostFile.get().map(file -> backingFiles.open(file, reply)).orElse(NONE));
        } catch (RuntimeException | Error e) {
            release(node, reply);
            throw e;
        }
    }

    /** Keeps the node from getting a backing file until {@link #release}, and fails if it has one. */
    void retainForChange(long node, FuseReply reply) throws ErrnoException {
        if (!BoundedWait.until(RELEASE_WAIT, () -> retainWithoutBacking(node, reply))) {
            throw new ErrnoException(Errno.ETXTBSY);
        }
    }

    private boolean retainWithoutBacking(long node, FuseReply reply) {
        boolean hasNone = retain(node).backing(() -> NONE) == NONE;
        if (!hasNone) {
            release(node, reply);
        }
        return hasNone;
    }

    void release(long node, FuseReply reply) {
        NodeInUse used;
        synchronized (nodes) {
            used = requireNonNull(nodes.get(node));
            if (--used.users > 0) {
                return;
            }
            nodes.remove(node);
        }
        int backing = used.backing(() -> NONE);
        if (backing != NONE) {
            backingFiles.close(backing, reply);
        }
    }

    private NodeInUse retain(long node) {
        synchronized (nodes) {
            NodeInUse used = nodes.computeIfAbsent(node, key -> new NodeInUse());
            used.users++;
            return used;
        }
    }
}
