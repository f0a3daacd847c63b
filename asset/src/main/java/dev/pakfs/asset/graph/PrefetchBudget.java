package dev.pakfs.asset.graph;

import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What has been prefetched, how much of it was then opened, and so how much more may be. Prefetching spends credit and
 * use earns it back twice over, so unused prefetching soon stops. The caller synchronises.
 */
final class PrefetchBudget {
    // Every open earns a little, so that prefetching is tried again after it has stopped.
    private static final long CREDIT_PER_OPEN = 2 << 10;
    // The cache allocates whole pages, so even a tiny file costs this much.
    private static final long LEAST_COST = 8 << 10;

    private final long share;
    private final BitSet fetchedOrOpened = new BitSet();
    private final Map<Integer, Fetched> unused = new LinkedHashMap<>();
    private long credit;
    private long spent;
    private long files;
    private long bytes;
    private long filesUsed;
    private long bytesUsed;

    private record Fetched(long bytes, long spentBefore) {}

    /** {@code share} is the part of the cache that holds prefetched blocks. */
    PrefetchBudget(long share) {
        this.share = share;
        this.credit = share / 2;
    }

    boolean hasCredit() {
        return credit > 0;
    }

    /** How many bytes of a file to fetch; 0 if it has been fetched or opened before. */
    long take(int file, long size) {
        long length = fetchedOrOpened.get(file) ? 0 : Math.min(size, share / 8);
        fetchedOrOpened.set(file);
        if (length > 0) {
            unused.put(file, new Fetched(length, spent));
            credit -= cost(length);
            spent += cost(length);
            files++;
            bytes += length;
            forgetEvicted();
        }
        return length;
    }

    /** Says whether the file had been prefetched. */
    boolean opened(int file) {
        fetchedOrOpened.set(file);
        Fetched fetched = unused.isEmpty() ? null : unused.remove(file);
        credit = Math.min(share / 2, credit + (fetched == null ? CREDIT_PER_OPEN : 2 * cost(fetched.bytes)));
        filesUsed += fetched == null ? 0 : 1;
        bytesUsed += fetched == null ? 0 : fetched.bytes;
        return fetched != null;
    }

    long files() {
        return files;
    }

    Prefetcher.Statistics statistics() {
        return new Prefetcher.Statistics(files, bytes, filesUsed, bytesUsed);
    }

    private void forgetEvicted() {
        for (Iterator<Fetched> oldest = unused.values().iterator();
                oldest.hasNext() && spent - oldest.next().spentBefore > share; ) {
            oldest.remove();
        }
    }

    private static long cost(long bytes) {
        return bytes + LEAST_COST;
    }
}
