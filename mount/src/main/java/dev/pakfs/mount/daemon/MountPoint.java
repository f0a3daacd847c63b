package dev.pakfs.mount.daemon;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.pakfs.mount.platform.MountEntry;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.mount.platform.PrivateFolder;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The folder or drive that a daemon mounts on. It is left as it was found. */
final class MountPoint {
    private final Platform platform;
    private final Path directory;
    private final MountLock lock;
    // Deepest first.
    private final List<Path> made = new ArrayList<>();
    private boolean removed;

    /** Claims the place until {@link #release}, clears a dead mount of ours from it, and refuses it if it is unusable. */
    MountPoint(Platform platform, PrivateFolder folder, String given) throws PakfsException {
        this.platform = platform;
        directory = platform.resolveMountPoint(given);
        lock = new MountLock(folder, directory);
        if (!lock.acquire()) {
            throw PakfsException.output(
                    given, "another pakfs is mounting there", "Wait for it, or choose another folder");
        }
        try {
            checkFree(given);
        } catch (PakfsException e) {
            lock.release();
            throw e;
        }
    }

    private void checkFree(String given) throws PakfsException {
        Optional<MountEntry> top = Mounts.on(platform, directory);
        for (; top.isPresent(); top = Mounts.on(platform, directory)) {
            if (platform.state(top.get()) != MountEntry.State.DEAD) {
                throw alreadyMounted(given);
            }
            Mounts.clear(platform, top.get());
        }
        if (platform.isMountPoint(directory)) {
            throw PakfsException.output(given, "another filesystem is mounted there", "Choose another folder");
        } else if (Files.exists(directory, NOFOLLOW_LINKS)) {
            String[] names = directory.toFile().list();
            if (names == null) {
                throw PakfsException.output(given, "it is not a folder that you can use", "Name the mount point last");
            } else if (names.length > 0) {
                String problem = "the folder is not empty, and a mount would hide its files";
                throw PakfsException.output(given, problem, "Name an empty or new one last");
            }
        }
    }

    private static PakfsException alreadyMounted(Object place) {
        return PakfsException.output(place, "a build is already mounted there", "Run pakfs unmount on it first");
    }

    Path directory() {
        return directory;
    }

    /** The daemon must not wait on its own mount, so nothing that it writes may lie in it. */
    void checkOutside(Path output) throws PakfsException {
        if (output.startsWith(directory)) {
            throw PakfsException.output(output, "it lies inside the mount", "Choose another place");
        }
    }

    /** Refuses an output folder that lies in the mount, or that holds it. */
    void checkApart(Path folder) throws PakfsException {
        checkOutside(folder);
        if (directory.startsWith(folder)) {
            throw PakfsException.output(folder, "the mount lies inside it", "Choose another place");
        }
    }

    /** Makes the folder or, for a driver that makes it itself, makes its parent and removes it. */
    void prepare() throws PakfsException {
        Path needed = platform.makesMountPoint() ? directory.getParent() : directory;
        if (needed == null) {
            return;
        }
        for (Path folder = needed; folder != null && !Files.exists(folder); folder = folder.getParent()) {
            made.add(folder);
        }
        try {
            Files.createDirectories(needed);
            removed = platform.makesMountPoint() && Files.deleteIfExists(directory);
        } catch (IOException e) {
            throw PakfsException.unwritable(directory, e);
        }
    }

    /** WinFsp and the drivers of macOS attach a mount some time after their loop starts, and end the loop if they fail. */
    void awaitMounted(MountEntry own, List<Thread> workers) throws PakfsException {
        BooleanSupplier isServed = () -> workers.stream().anyMatch(Thread::isAlive);
        if (!BoundedWait.until(BoundedWait.STALL.multipliedBy(3), () -> !isServed.getAsBoolean() || isAttached())
                || !isServed.getAsBoolean()) {
            throw PakfsException.output(directory, "the FUSE driver did not mount it", "Run pakfs doctor");
        }
        // The lock is one user's, so another user may have been quicker.
        for (MountEntry other : platform.mounts()) {
            // A record's own equals would take a fresh JVM 20 ms to link.
            if (other.directory().equals(directory) && other.pid() == own.pid()) {
                return;
            } else if (other.directory().equals(directory)) {
                throw alreadyMounted(directory);
            }
        }
    }

    private boolean isAttached() throws PakfsException {
        return platform.isMountPoint(directory)
                || (platform.makesMountPoint() && directory.toFile().list() != null);
    }

    /** Lets other mounts look at the place. */
    void release() {
        lock.release();
    }

    /** Undoes {@link #prepare}, unless another mount has claimed the place since. */
    void restore() {
        try {
            if (lock.tryAcquire()) {
                if (removed) {
                    Files.createDirectory(directory);
                }
                for (Path folder : made) {
                    Files.deleteIfExists(folder);
                }
            }
        } catch (IOException e) {
            // Someone has put it to use since.
        } finally {
            lock.release();
        }
    }
}
