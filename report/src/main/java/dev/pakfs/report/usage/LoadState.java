package dev.pakfs.report.usage;

import java.util.Locale;

/** What the logs show of a file or package, from the least to the most. */
public enum LoadState {
    UNTOUCHED,
    /** It lay in a range that was read, perhaps for the sake of another. */
    CANDIDATE,
    LOADED;

    static LoadState of(boolean candidate) {
        return candidate ? CANDIDATE : LOADED;
    }

    LoadState or(LoadState other) {
        return compareTo(other) >= 0 ? this : other;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
