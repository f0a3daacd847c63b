package dev.pakfs.mount.fuse;

import dev.pakfs.vfs.PakfsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A way to serve a {@link Filesystem} to the kernel. */
public interface Backend {
    /** How long the kernel may keep what we tell it. The tree never changes. */
    int CACHE_SECONDS = 86_400;

    /** The type of our mounts is {@code fuse.} and this. */
    String SUBTYPE = "pakfs";

    /**
     * Mounts, and returns the threads that now serve the mount. They end when it is unmounted.
     *
     * @param label what the mount table shows as the source
     */
    List<Thread> mount(Filesystem filesystem, Path directory, String label) throws PakfsException;

    /** One for each core, but two at least, so that one slow read does not stop all others. */
    static List<Thread> startWorkers(Supplier<Runnable> loop) {
        List<Thread> threads = new ArrayList<>();
        while (threads.size() < Math.max(2, Runtime.getRuntime().availableProcessors())) {
            Thread thread = new Thread(loop.get(), "pakfs-fuse-" + threads.size());
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
        }
        return threads;
    }

    /** The mount options that every back end needs. */
    static String options(String label) {
        return "ro,nosuid,nodev,default_permissions,subtype=" + SUBTYPE + ",fsname=" + label;
    }
}
