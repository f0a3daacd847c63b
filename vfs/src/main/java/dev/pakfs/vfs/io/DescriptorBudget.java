package dev.pakfs.vfs.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the open {@link HostFile}s within half of the process's limit of file descriptors, so that a build may have any
 * number of containers. The limit belongs to the process, and so does the one instance.
 */
final class DescriptorBudget {
    static final DescriptorBudget PROCESS = new DescriptorBudget();

    // Up to here the limit is not even read.
    private static final int ALWAYS_ALLOWED = 64;
    // For macOS, where a JVM may have 10,240, and Windows, which has no limit to speak of.
    private static final int ASSUMED_LIMIT = 8192;
    private static final Pattern LIMIT = Pattern.compile("Max open files +(\\d{1,9}) ");

    private final Set<HostFile> oldestFirst = new LinkedHashSet<>();
    private int budget;

    /** Counts a file that has just been opened, and closes another if that is one too many. No file's lock may be held. */
    void opened(HostFile file) {
        HostFile victim = addAndPickVictim(file);
        if (victim != null) {
            victim.suspend();
        }
    }

    synchronized void closed(HostFile file) {
        oldestFirst.remove(file);
    }

    /** Picks by the clock algorithm: a file that was read since its last turn gets another. */
    private synchronized @Nullable HostFile addAndPickVictim(HostFile file) {
        HostFile victim = null;
        boolean isFull = oldestFirst.size() >= ALWAYS_ALLOWED && oldestFirst.size() >= budget();
        for (int turns = oldestFirst.size(); isFull && victim == null; turns--) {
            HostFile oldest = oldestFirst.iterator().next();
            oldestFirst.remove(oldest);
            if (turns > 0 && oldest.takeWasRead()) {
                oldestFirst.add(oldest);
            } else {
                victim = oldest;
            }
        }
        oldestFirst.add(file);
        return victim;
    }

    private int budget() {
        if (budget == 0) {
            try {
                Matcher limit = LIMIT.matcher(Files.readString(Path.of("/proc/self/limits")));
                budget = (limit.find() ? Integer.parseInt(limit.group(1)) : Integer.MAX_VALUE) / 2;
            } catch (IOException e) {
                budget = ASSUMED_LIMIT / 2;
            }
        }
        return budget;
    }
}
