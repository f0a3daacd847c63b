package dev.pakfs.report.usage;

import java.util.Locale;

/** What the logs show of a file or package. A later constant is stronger evidence of loading. */
public enum LoadState {
    UNTOUCHED,
    /** It lay in a range that the client read, but the client may have wanted only a neighbour. */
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
