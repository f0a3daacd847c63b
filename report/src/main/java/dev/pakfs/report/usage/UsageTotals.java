package dev.pakfs.report.usage;

import java.util.Arrays;

/** What some part of a build holds, by use. A package counts where its header lies, and bytes count file by file. */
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
