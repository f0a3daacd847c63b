package dev.pakfs.mount.daemon;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a build is mounted.
 *
 * @param poll whether a worker of the kernel back end looks out for the next request for a moment before it sleeps
 * @param allowOther whether other users may enter the mount
 * @param preload a recorded run, whose files are fetched in order
 * @param writes where the build view's writable layer is kept, if it is not temporary
 */
public record MountOptions(
        Path directory,
        BackendName backend,
        boolean poll,
        boolean allowOther,
        @Nullable Path fileOpenLog,
        @Nullable Path trace,
        @Nullable Path preload,
        @Nullable Path writes) {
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
