package dev.pakfs.mount;

import dev.pakfs.asset.Prefetcher;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How a build is mounted.
 *
 * @param poll whether a worker of the kernel back end looks out for the next request for a moment before it sleeps
 * @param prefetch when opening a package fetches its imports
 * @param preload a recorded run, whose files are fetched in order
 * @param launcher the process that waits to hear that the mount is ready, if it is to go on in the background
 */
public record MountOptions(
        Path directory,
        BackendName backend,
        boolean poll,
        @Nullable Path fileOpenLog,
        @Nullable Path trace,
        Prefetcher.Mode prefetch,
        @Nullable Path preload,
        OptionalInt launcher) {

    /** The ways of serving a mount. */
    public enum BackendName {
        KERNEL,
        JNR;

        public static BackendName usual() {
            return System.getProperty("os.name").equals("Linux") ? KERNEL : JNR;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
