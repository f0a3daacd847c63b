package dev.pakfs.mount.daemon;

import dev.pakfs.mount.platform.BackendName;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a build is mounted.
 *
 * @param directory as the user gave it, since a drive letter is no path
 * @param poll whether a worker of the kernel back end looks out for the next request for a moment before it sleeps
 * @param allowOther whether other users may enter the mount
 * @param passthrough whether the kernel is to read local files itself, unless their reads are logged
 * @param preload a recorded run, whose files are fetched in order
 * @param writes where the build view's writable layer is kept, if it is not temporary
 */
public record MountOptions(
        String directory,
        BackendName backend,
        boolean poll,
        boolean allowOther,
        boolean passthrough,
        @Nullable Path fileOpenLog,
        @Nullable Path trace,
        @Nullable Path preload,
        @Nullable Path writes) {}
