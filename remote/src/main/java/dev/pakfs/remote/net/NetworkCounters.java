package dev.pakfs.remote.net;

import java.util.concurrent.atomic.LongAdder;

/** Counts the traffic of all the sources of one process. Any thread may use it. */
public final class NetworkCounters {
    final LongAdder requests = new LongAdder();
    final LongAdder retries = new LongAdder();
    final LongAdder failures = new LongAdder();
    final LongAdder bytesReceived = new LongAdder();

    /**
     * The counts so far.
     *
     * @param requests attempts, repeated ones included
     * @param retries attempts that were repeated after a failure
     * @param failures requests that were given up
     * @param bytesReceived of files and manifests, without HTTP headers
     */
    public record Totals(long requests, long retries, long failures, long bytesReceived) {}

    public Totals totals() {
        return new Totals(requests.sum(), retries.sum(), failures.sum(), bytesReceived.sum());
    }
}
