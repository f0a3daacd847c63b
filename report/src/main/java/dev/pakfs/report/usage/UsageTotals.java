package dev.pakfs.report.usage;

import java.util.Arrays;

/** Counts and sizes for part of a build, by load state. A package counts in the part that holds its header. */
@SuppressWarnings("EnumOrdinal") // The indexes never leave this class.
public final class UsageTotals {
    private final long[][] amounts = new long[Measure.values().length][LoadState.values().length];

    /** What is counted. */
    public enum Measure {
        PACKAGES,
        FILES,
        SIZE,
        STORED_SIZE
    }

    UsageTotals() {}

    public long of(Measure measure, LoadState use) {
        return amounts[measure.ordinal()][use.ordinal()];
    }

    public long total(Measure measure) {
        return Arrays.stream(amounts[measure.ordinal()]).sum();
    }

    void add(Measure measure, LoadState use, long amount) {
        amounts[measure.ordinal()][use.ordinal()] += amount;
    }
}
