package dev.pakfs.vfs.io;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Passes each warning on only the first time. Threads may share it. */
public final class DistinctWarnings implements Consumer<String> {
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Consumer<String> warnings;

    public DistinctWarnings(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Those that it has passed on, in no order. */
    public List<String> passedOn() {
        return List.copyOf(seen);
    }

    @Override
    public void accept(String warning) {
        if (seen.add(warning)) {
            warnings.accept(warning);
        }
    }
}
