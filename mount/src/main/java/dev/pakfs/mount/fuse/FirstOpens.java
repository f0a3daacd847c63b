package dev.pakfs.mount.fuse;

import java.util.BitSet;

/**
 * Grants one push for each node, and holds back its other opens until that is over. A push waits for page locks that
 * a queued read may hold, which deadlocks beyond {@code kill -9}; no read can exist before an open has been answered.
 */
final class FirstOpens {
    private final BitSet begun = new BitSet();
    private final BitSet ended = new BitSet();
    private int waiting;

    /** True for the one caller that may push, and must then call {@link #end}. Others return after that. */
    synchronized boolean begin(long node) {
        if (!begun.get((int) node)) {
            begun.set((int) node);
            return true;
        }
        waiting++;
        while (!ended.get((int) node)) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Nothing interrupts a worker, and to go on early is the one thing that must not happen.
            }
        }
        waiting--;
        return false;
    }

    synchronized void end(long node) {
        ended.set((int) node);
        if (waiting > 0) {
            notifyAll();
        }
    }
}
