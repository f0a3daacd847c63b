package dev.pakfs.mount.daemon;

import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.fuse.NativeMemory;
import dev.pakfs.vfs.io.Debug;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Turns this process into a daemon once its mount works. A JVM cannot fork, and a second one would double the time to
 * mount, so the launcher starts us in the background and waits for a signal, or for our exit status if we fail.
 */
final class Background {
    private static final int O_RDWR = 2;

    private Background() {}

    /** From here on only absolute paths work, and nothing that is printed is seen. */
    static void detach(Libc libc, int launcher) {
        try (var memory = new NativeMemory()) {
            libc.setsid();
            libc.chdir(memory.string("/"));
            int nowhere = libc.open(memory.string("/dev/null"), O_RDWR);
            for (int standard = 0; standard <= (keepsStandardError() ? 1 : 2); standard++) {
                libc.dup2(nowhere, standard);
            }
            libc.close(nowhere);
        }
        // If the launcher was killed, its id may be another process's by now.
        if (libc.getppid() == launcher) {
            int sigusr1 = System.getProperty("os.name").equals("Linux") ? 10 : 30;
            libc.kill(launcher, sigusr1);
        }
    }

    /** For {@code PAKFS_DEBUG}. A pipe is never kept, since its reader would wait for as long as the mount lasts. */
    private static boolean keepsStandardError() {
        return Debug.ENABLED && (Files.isRegularFile(Path.of("/dev/fd/2")) || Boolean.getBoolean("pakfs.interactive"));
    }
}
