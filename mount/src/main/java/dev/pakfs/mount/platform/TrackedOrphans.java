package dev.pakfs.mount.platform;

import dev.pakfs.mount.fuse.Libc;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * On macOS orphans go to launchd, so they are found in two ways: descendants are noted while their parents live, and a new
 * process in our process group whose parent is outside it has been orphaned. One that leaves the group and loses its
 * parent between two polls is missed.
 */
final class TrackedOrphans implements Orphans {
    private static final long WATCH_NANOS = 200_000_000;

    private final Libc libc;
    private final Set<ProcessHandle> older = ProcessHandle.allProcesses().collect(Collectors.toSet());
    private final Set<ProcessHandle> known = new LinkedHashSet<>();
    private long lastWatched = System.nanoTime() - WATCH_NANOS;

    TrackedOrphans(Libc libc) {
        this.libc = libc;
    }

    @Override
    public void watch(Process command) {
        if (System.nanoTime() - lastWatched >= WATCH_NANOS) {
            lastWatched = System.nanoTime();
            running(command);
        }
    }

    @Override
    public List<ProcessHandle> running(Process command) {
        ProcessHandle.allProcesses()
                .filter(process -> !older.contains(process)
                        && process.parent()
                                .filter(parent -> parent.pid() == command.pid()
                                        || known.contains(parent)
                                        || (isInOurGroup(process) && !isInOurGroup(parent)))
                                .isPresent())
                .forEach(known::add);
        known.removeIf(process -> !process.isAlive());
        return List.copyOf(known);
    }

    private boolean isInOurGroup(ProcessHandle process) {
        return libc.getpgid((int) process.pid()) == libc.getpgid(0);
    }
}
