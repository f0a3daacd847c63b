package dev.pakfs.mount.platform;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.fuse.NativeMemory;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.Debug;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** What Linux and macOS have in common. */
abstract class UnixPlatform implements Platform {
    private static final int O_RDWR = 2;

    private @Nullable Libc libc;

    /** Loaded at its first use, which most commands never come to. */
    final synchronized Libc libc() {
        if (libc == null) {
            libc = Libc.load();
        }
        return libc;
    }

    /** A mount point of ours is not looked at, since that would wait for its process. */
    @Override
    public final Path resolveMountPoint(String given) throws PakfsException {
        Path path = Path.of(given).toAbsolutePath();
        Path parent = path.getParent();
        Path named = parent == null ? path : resolve(parent).resolve(path.getFileName());
        for (MountEntry mount : mounts()) {
            if (mount.directory().equals(named)) {
                return named;
            }
        }
        return resolve(path);
    }

    private static Path resolve(Path path) throws PakfsException {
        return touch(path, () -> SourceGuard.resolve(path));
    }

    /** Makes a call that waits for ever if the path lies in a mount that has stalled. */
    static <T> T touch(Path path, BoundedWait.BlockingCall<T> call) throws PakfsException {
        try {
            return BoundedWait.call(BoundedWait.STALL, call);
        } catch (IOException e) {
            throw PakfsException.unreadable(path, e);
        } catch (TimeoutException e) {
            throw PakfsException.output(path, "it lies in a mount that does not answer", "See pakfs status")
                    .causedBy(e);
        }
    }

    @Override
    public final ControlTransport controlTransport() {
        return new UnixSocketTransport();
    }

    /** A JVM cannot fork, and a second one would double the time to mount. So the launcher waits for our SIGUSR1. */
    @Override
    public final void detach(int launcher) {
        try (var memory = new NativeMemory()) {
            libc().setsid();
            libc().chdir(memory.string("/"));
            int nowhere = libc().open(memory.string("/dev/null"), O_RDWR);
            for (int standard = keepsStandardError() ? 1 : 2; standard >= 0; standard--) {
                libc().dup2(nowhere, standard);
            }
            libc().close(nowhere);
        }
        // If the launcher was killed, its id may be another process's by now.
        if (libc().getppid() == launcher) {
            libc().kill(launcher, JvmSignal.number("USR1"));
        }
    }

    /** For {@code PAKFS_DEBUG}. A pipe is never kept, since its reader would wait for as long as the mount lasts. */
    private static boolean keepsStandardError() {
        return Debug.ENABLED && (Files.isRegularFile(Path.of("/dev/fd/2")) || Boolean.getBoolean("pakfs.interactive"));
    }

    @Override
    public final List<String> writeTrialProgram(Path folder, int exitCode) throws IOException {
        Path script = Files.writeString(folder.resolve("program"), "#!/bin/sh\nexit " + exitCode + "\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        return List.of("program");
    }
}
