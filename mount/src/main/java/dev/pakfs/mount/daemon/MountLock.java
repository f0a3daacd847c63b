package dev.pakfs.mount.daemon;

import dev.pakfs.mount.platform.PrivateFolder;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two commands of one user from checking and changing one mount point at the same time. Each mount point has one
 * byte of a lock file in the private folder, so a process that stalls holds up no other mount point.
 */
final class MountLock {
    private final Path file;
    private final long position;
    private @Nullable FileChannel held;

    MountLock(PrivateFolder folder, Path directory) {
        file = folder.path().resolve("mount-points.lock");
        position = Integer.toUnsignedLong(directory.hashCode());
    }

    /** False if another process keeps it for too long. */
    boolean acquire() throws PakfsException {
        return BoundedWait.until(BoundedWait.STALL, this::tryAcquire);
    }

    synchronized boolean tryAcquire() throws PakfsException {
        try {
            if (held == null) {
                held = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                if (held.tryLock(position, 1, false) == null) {
                    release();
                }
            }
            return held != null;
        } catch (IOException e) {
            release();
            throw PakfsException.unwritable(file, e);
        }
    }

    synchronized void release() {
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException e) {
            // The lock ends with this process at the latest.
        }
        held = null;
    }
}
