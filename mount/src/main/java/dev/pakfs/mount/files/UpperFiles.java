package dev.pakfs.mount.files;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Decides how long the host files of upper nodes stay open. A file is open while it has users. A removed file stays open
 * a moment longer, because a program that has just looked it up may still open it. The kernel usually ends that moment
 * with FORGET, but not while it holds a dentry under another spelling, so the space is also freed after a time.
 * Callers hold the lock of {@link WritableFilesystem}.
 */
final class UpperFiles {
    private static final long LINGER_MILLIS = 250;
    private static final int MAX_LINGERING = 64;

    private final Overlay overlay;
    private final Object lock;
    private final Map<Long, Integer> users = new HashMap<>();
    private final Set<UpperNode> lingering = new LinkedHashSet<>();
    private final Set<UpperNode> forgottenWhileOpen = new HashSet<>();

    UpperFiles(Overlay overlay, Object lock) {
        this.overlay = overlay;
        this.lock = lock;
    }

    boolean isOpen(long id) {
        return users.containsKey(id);
    }

    /** Counts a user of a file, which may be the view's, and says whether it is an upper one. */
    boolean retain(long id) throws IOException {
        UpperNode node = overlay.upper(id);
        if (node != null && node.isRemoved() && !node.hasChannel()) {
            throw new ErrnoException(Errno.ESTALE);
        } else if (node != null) {
            node.openChannel(overlay.path(node));
        }
        users.merge(id, 1, Integer::sum);
        return node != null;
    }

    void release(long id) {
        users.computeIfPresent(id, (key, count) -> count == 1 ? null : count - 1);
        UpperNode node = overlay.registered(id);
        if (node != null && !isOpen(id)) {
            if (!lingering.contains(node)) {
                node.closeChannel();
            }
            if (forgottenWhileOpen.remove(node)) {
                overlay.unregister(node);
            }
        }
    }

    /** To be called once a node has lost its name. A file's channel must have been opened before. */
    void removed(UpperNode node) {
        if (node.hasChannel()) {
            if (lingering.size() == MAX_LINGERING) {
                stopLingering(lingering.iterator().next());
            }
            lingering.add(node);
            CompletableFuture.delayedExecutor(LINGER_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> {
                        synchronized (lock) {
                            stopLingering(node);
                        }
                    });
        }
    }

    /** The kernel no longer knows the node. */
    void forget(long id) {
        UpperNode node = overlay.registered(id);
        if (node != null && node.isRemoved()) {
            stopLingering(node);
            if (isOpen(node.id)) {
                forgottenWhileOpen.add(node);
            } else {
                overlay.unregister(node);
            }
        }
    }

    /** Frees at once the space of the removed files that nobody has open. */
    void freeSpace() {
        List.copyOf(lingering).forEach(this::stopLingering);
    }

    private void stopLingering(UpperNode node) {
        if (lingering.remove(node) && !isOpen(node.id)) {
            node.closeChannel();
        }
    }
}
