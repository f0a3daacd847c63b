package dev.pakfs.mount.fuse;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.StaleNodes;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A way to serve a {@link Filesystem} to the kernel. */
public interface Backend {
    /** The most bytes that one read asks for. */
    int MAX_DATA = 1 << 20;

    /**
     * The read-ahead of a mount that must see just what was asked for. With one page a page fault still brings in no
     * neighbour, and a large {@code read} arrives in requests of 128 KiB. With none it would arrive a page at a time.
     */
    int LEAST_READ_AHEAD = 4096;

    /** How long the kernel may keep what we tell it. */
    int CACHE_SECONDS = 86_400;

    /** The type of our mounts is {@code fuse.} and this. */
    String SUBTYPE = "pakfs";

    /**
     * How to mount.
     *
     * @param label what the mount table shows as the source
     * @param slowStorage whether a read may wait for a network, so that more workers are needed and nothing is read unasked
     * @param readAhead whether the kernel may read more of a file than was asked for
     * @param passthrough whether the kernel is to read local files itself, where nobody wants to hear of their reads
     * @param warnings hears why that is not done
     * @param problems hears why a request failed, which an error number cannot say
     */
    record Settings(
            String label,
            boolean allowOther,
            boolean slowStorage,
            boolean readAhead,
            boolean passthrough,
            Consumer<String> warnings,
            Consumer<Throwable> problems) {
        public static Settings of(String label, Consumer<Throwable> problems) {
            return new Settings(label, false, false, true, false, line -> {}, problems);
        }

        /** One for each core, but two at least, so that one slow read does not stop all others. */
        public int workers() {
            return Math.max(slowStorage ? 16 : 2, Runtime.getRuntime().availableProcessors());
        }

        /** {@code obstacle} is the reason, and then the remedy. */
        public void doWithoutPassthrough(String obstacle) {
            warnings.accept("--passthrough: " + obstacle + ". Until then pakfs serves every read itself.");
        }

        /** The mount options that every back end needs. */
        public String options(Filesystem filesystem) {
            return (filesystem instanceof WritableFilesystem ? "rw" : "ro") + (allowOther ? ",allow_other" : "")
                    + ",nosuid,nodev,default_permissions,fsname=" + label;
        }
    }

    /** A mount that is being served. */
    interface Mounted {
        /** They end when it is unmounted. */
        List<Thread> workers();

        /** Detaches it, even if files on it are open. */
        void unmount() throws PakfsException;

        boolean canChange();

        /**
         * Makes a change of the filesystem, and drops what it outdates from the kernel's cache. Gives the paths that the
         * kernel still knows by their old nodes. The process that asked for the change should then call
         * {@code statfs} on each; {@code thread} is the id of its thread that does so.
         */
        List<String> change(TaskPool.Task<StaleNodes> change, int thread) throws PakfsException;
    }

    Mounted mount(Filesystem filesystem, Path directory, Settings settings) throws PakfsException;

    static List<Thread> startWorkers(int count, Runnable loop) {
        List<Thread> threads = new ArrayList<>();
        while (threads.size() < count) {
            Thread thread = TaskPool.daemon("pakfs-fuse-" + threads.size(), loop);
            thread.start();
            threads.add(thread);
        }
        return threads;
    }
}
