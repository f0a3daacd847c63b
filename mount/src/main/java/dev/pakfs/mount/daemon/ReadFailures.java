package dev.pakfs.mount.daemon;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Why reads have failed. A program sees only EIO, so the reasons are told once each and kept for {@code status}. */
final class ReadFailures implements Consumer<String> {
    private static final int MAX_KEPT = 20;

    private final Consumer<String> warnings;
    private final Deque<String> recent = new ArrayDeque<>();
    private long count;

    ReadFailures(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    @Override
    public void accept(String problem) {
        if (keep(problem)) {
            warnings.accept(problem);
        }
    }

    synchronized long count() {
        return count;
    }

    synchronized List<String> recent() {
        return List.copyOf(recent);
    }

    private synchronized boolean keep(String problem) {
        count++;
        if (recent.contains(problem)) {
            return false;
        } else if (recent.size() == MAX_KEPT) {
            recent.removeFirst();
        }
        return recent.add(problem);
    }
}
