package dev.pakfs.cli.options;

import dev.pakfs.vfs.io.PakfsException;

/** Cleans up if a signal ends the process while some work is under way. */
public final class ShutdownHook {
    private ShutdownHook() {}

    /** Work that gives a result. */
    public interface Work<T> {
        T run() throws PakfsException;
    }

    public static <T> T during(Work<T> work, Runnable onSignal) throws PakfsException {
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
