package dev.pakfs.mount.platform;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Fusermount;
import dev.pakfs.mount.fuse.NativeMemory;
import dev.pakfs.mount.jnr.FuseLibrary;
import dev.pakfs.mount.jnr.JnrBackend;
import dev.pakfs.mount.kernel.KernelBackend;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Linux: the kernel lists the mounts, and {@code fusermount3} makes and ends them. */
final class LinuxPlatform extends UnixPlatform {
    private static final Duration PROBE_TIME = Duration.ofSeconds(2);
    private static final int O_CLOEXEC = 02000000;
    private static final int LOCK_SH_NB = 1 | 4;
    private static final int PR_SET_CHILD_SUBREAPER = 36;
    private static final int SIG_UNBLOCK = 1;

    @Override
    public List<BackendName> backends() {
        return List.of(BackendName.KERNEL, BackendName.JNR);
    }

    @Override
    public void checkCanMount(String directory) throws PakfsException {
        Fusermount.checkMachine(Path.of(directory));
    }

    @Override
    public Backend loadBackend(BackendName name, boolean poll) throws PakfsException {
        return name == BackendName.KERNEL ? new KernelBackend(libc(), poll) : new JnrBackend(FuseLibrary.LIBFUSE);
    }

    @Override
    public boolean isMountPoint(Path directory) throws PakfsException {
        return MountInfo.read().stream().anyMatch(row -> row.directory().equals(directory));
    }

    /** A mount that another kind of filesystem covers is left out, since no path leads to it. */
    @Override
    public List<MountEntry> mounts() throws PakfsException {
        List<MountEntry> mounts = new ArrayList<>();
        for (MountInfo row : MountInfo.read()) {
            if (row.isOurs()) {
                mounts.add(row.toEntry());
            } else {
                mounts.removeIf(covered -> covered.directory().equals(row.directory()));
            }
        }
        return mounts;
    }

    /** The kernel still answers {@code stat} on a dead mount from its cache, but not {@code statfs}. */
    @Override
    public MountEntry.State state(MountEntry mount) {
        if (isStopped(mount.pid())) {
            return MountEntry.State.STOPPED;
        }
        try {
            BoundedWait.call(
                    PROBE_TIME, () -> Files.getFileStore(mount.directory()).getTotalSpace());
            return MountEntry.State.ALIVE;
        } catch (AccessDeniedException | TimeoutException e) {
            // It is another user's, or busy, or frozen with its cgroup. A dead mount fails at once.
            return MountEntry.State.ALIVE;
        } catch (IOException e) {
            return MountEntry.State.DEAD;
        }
    }

    private static boolean isStopped(long pid) {
        try {
            return Files.readString(Path.of("/proc/" + pid + "/stat")).startsWith(pid + " (java) T ");
        } catch (IOException e) {
            return false;
        }
    }

    /** The kernel lists the mount. This only takes the lock that makes systemd-tmpfiles leave the folder alone. */
    @Override
    public void register(MountEntry own) {
        try (var memory = new NativeMemory()) {
            libc().flock(libc().open(memory.string(own.folder().path().toString()), O_CLOEXEC), LOCK_SH_NB);
        }
    }

    @Override
    public void unmount(MountEntry mount, boolean force) throws PakfsException {
        Fusermount.unmount(mount.directory(), force);
    }

    @Override
    public void unmountOwn(MountEntry own, Backend.Mounted mounted) throws PakfsException {
        if (mounts().contains(own)) {
            mounted.unmount();
        }
    }

    @Override
    public void resume(MountEntry mount) {
        libc().kill((int) mount.pid(), JvmSignal.number("CONT"));
    }

    /** The JDK's {@code UnixSystem} is not used, as it gives 0 for a user who has no line in /etc/passwd. */
    @Override
    public PrivateFolder privateFolder() throws PakfsException {
        Path process = Path.of("/proc/self");
        try {
            return PrivateFolder.ofUnixUser((Integer) Files.getAttribute(process, "unix:uid"));
        } catch (IOException e) {
            throw PakfsException.unreadable(process, e);
        }
    }

    @Override
    public ClientSupervisor superviseClient() {
        libc().prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
        // The JVM blocks SIGQUIT in this thread, and a child would inherit that.
        try (var memory = new NativeMemory()) {
            libc().pthread_sigmask(SIG_UNBLOCK, memory.signalSet(JvmSignal.number("QUIT")), 0);
        }
        return new UnixSupervisor(libc(), new AdoptedOrphans(libc()));
    }

    @Override
    public String threadId() {
        return String.valueOf(SourceGuard.resolve(Path.of("/proc/thread-self")).getFileName());
    }

    @Override
    public boolean isDeletedWhileOpen(Path file) {
        Path deleted = Path.of(file + " (deleted)");
        for (File descriptor : requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            try {
                if (Files.readSymbolicLink(descriptor.toPath()).equals(deleted)) {
                    return true;
                }
            } catch (IOException e) {
                // The descriptor has been closed since the listing.
            }
        }
        return false;
    }
}
