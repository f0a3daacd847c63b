package dev.pakfs.mount.kernel;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Allows one push into the page cache for each node, and holds back its opens until that is over. A push waits for page locks that a
 * queued read may hold, which deadlocks beyond {@code kill -9}; no read can exist before an open has been answered.
 */
final class PushLocks {
    private static final int PAGE_BITS = 4096;

    private final Set<Long> pushing = new HashSet<>();
    // Ids are dense within a view and far apart between views, so the bits are kept in pages.
    private final Map<Long, BitSet> settled = new HashMap<>();
    private int waiting;

    /** For an open. It waits for a push that is under way, and is true if it may push; then {@link #end} must follow. */
    synchronized boolean begin(long node) {
        waiting++;
        while (pushing.contains(node)) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Nothing interrupts a worker, and to go on early is the one thing that must not happen.
            }
        }
        waiting--;
        return tryToBegin(node);
    }

    /** The same for a push that nobody has asked for, which never waits. */
    synchronized boolean tryToBegin(long node) {
        return !page(node).get((int) (node % PAGE_BITS)) && pushing.add(node);
    }

    /** An open always settles the node, since reads may follow it. A push that failed ahead of one need not. */
    synchronized void end(long node, boolean settles) {
        pushing.remove(node);
        if (settles) {
            page(node).set((int) (node % PAGE_BITS));
        }
        if (waiting > 0) {
            notifyAll();
        }
    }

    private BitSet page(long node) {
        return settled.computeIfAbsent(node / PAGE_BITS, page -> new BitSet());
    }
}
