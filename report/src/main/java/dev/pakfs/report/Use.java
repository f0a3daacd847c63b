package dev.pakfs.report;

import java.util.Locale;

/** What the logs show of a file or package, from the least to the most. */
public enum Use {
    UNTOUCHED,
    /** It lay in a range that was read, perhaps for the sake of another. */
    CANDIDATE,
    LOADED;

    static Use of(boolean candidate) {
        return candidate ? CANDIDATE : LOADED;
    }

    Use or(Use other) {
        return compareTo(other) >= 0 ? this : other;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
