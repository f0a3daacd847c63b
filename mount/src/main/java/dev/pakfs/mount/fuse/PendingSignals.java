package dev.pakfs.mount.fuse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Decides whether a signal ends a program's wait for the mount. The kernel reports every signal, a timer's too, and few
 * programs expect {@code EINTR} from a disk. So a signal that asks the program to end does so at once, and any other that
 * it catches only once the wait has become a stall.
 */
public final class PendingSignals {
    private static final long STALL_MILLIS = 2000;
    // HUP, INT, QUIT, KILL and TERM. Linux turns every signal that is fatal to a process into KILL for its threads.
    private static final long ENDING = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 8 | 1 << 14;

    private PendingSignals() {}

    public static boolean endWait(int thread, long waitedMillis) {
        try {
            List<String> status = Files.readAllLines(Path.of("/proc/" + thread + "/status"), ISO_8859_1);
            long pending = mask(status, "SigPnd:") | mask(status, "ShdPnd:");
            return (pending & ENDING) != 0
                    || (waitedMillis >= STALL_MILLIS && (pending & mask(status, "SigCgt:")) != 0);
        } catch (IOException e) {
            // The caller is in another namespace of process ids.
            return waitedMillis >= STALL_MILLIS;
        }
    }

    /** The lowest 64 signals of a line of the status. */
    private static long mask(List<String> status, String name) {
        return status.stream()
                .filter(line -> line.startsWith(name))
                .mapToLong(line -> Long.parseUnsignedLong(line.substring(line.length() - 16), 16))
                .sum();
    }
}
