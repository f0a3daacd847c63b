package dev.pakfs.cli;

import dev.pakfs.vfs.PakfsException;

/** Cleans up if a signal ends the process while some work is under way. */
final class ShutdownHook {
    private ShutdownHook() {}

    /** Work that gives a result. */
    interface Work<T> {
        T run() throws PakfsException;
    }

    static <T> T during(Work<T> work, Runnable onSignal) throws PakfsException {
        Thread hook = new Thread(onSignal, "pakfs-shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.run();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException e) {
                // The signal came, and the hook is running.
            }
        }
    }
}
