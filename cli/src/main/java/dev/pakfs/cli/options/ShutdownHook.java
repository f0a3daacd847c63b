package dev.pakfs.cli.options;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;

/** Cleans up if a signal ends the process while some work is under way. */
public final class ShutdownHook {
    private ShutdownHook() {}

    public static <T> T during(TaskPool.Task<T> work, Runnable onSignal) throws PakfsException {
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
