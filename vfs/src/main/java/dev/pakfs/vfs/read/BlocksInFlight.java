package dev.pakfs.vfs.read;

import java.util.HashMap;
import java.util.Map;

/** The blocks that some thread is fetching or decoding, so that others wait for it and do not repeat the work. */
final class BlocksInFlight {
    // The value says whether anyone waits.
    private final Map<Block, Boolean> awaited = new HashMap<>();

    /** Adds the block. False if another thread has it in flight. */
    synchronized boolean start(Block block) {
        return awaited.putIfAbsent(block, false) == null;
    }

    synchronized boolean has(Block block) {
        return awaited.containsKey(block);
    }

    /** Removes the block, unless a thread waits for it and so needs it to be cached first. */
    synchronized boolean endUnlessAwaited(Block block) {
        return awaited.remove(block, false);
    }

    synchronized void end(Block block) {
        if (Boolean.TRUE.equals(awaited.remove(block))) {
            notifyAll();
        }
    }

    /** Returns when the block is no longer in flight. That wait is short, so an interrupt is kept for later. */
    synchronized void await(Block block) {
        boolean interrupted = false;
        while (awaited.replace(block, true) != null) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
