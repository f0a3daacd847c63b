package dev.pakfs.mount.daemon;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.remote.net.NetworkCounters;
import dev.pakfs.vfs.read.ReadStatistics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a live mount reports. The fields of its parts, side by side, are the JSON of {@code status DIR}.
 *
 * @param network null unless a source is remote; in the JSON it is an object of its own
 */
public record MountStatus(
        Identity mount,
        Contents contents,
        ReadStatistics reads,
        Prefetched prefetch,
        NetworkCounters.@Nullable Totals network,
        Failures failures) {
    /** Which mount it is. */
    public record Identity(String directory, long pid, String backend, String view) {}

    /** What it shows, and how many files have been opened. */
    public record Contents(long files, long size, List<MountedView.LayerStatus> layers, long opens) {}

    /** What was fetched ahead, and how much of that was then opened. */
    public record Prefetched(
            long prefetchedFiles, long prefetchedBytes, long prefetchedFilesUsed, long prefetchedBytesUsed) {}

    /** The number of EIOs; and their latest reasons, with what else is wrong with the view, the logs or passthrough. */
    public record Failures(long failedReads, List<String> errors) {}

    static MountStatus of(
            Identity mount,
            MountedView view,
            ViewFilesystem files,
            ReadFailures failures,
            MountLogs logs,
            List<String> shortcomings) {
        Prefetcher.Statistics ahead = view.prefetched();
        List<String> errors = new ArrayList<>(failures.messages());
        logs.failures().forEach(failure -> errors.add(failure.getMessage()));
        errors.addAll(view.shortcomings());
        errors.addAll(shortcomings);
        return new MountStatus(
                mount,
                new Contents(files.totals().files(), files.totals().bytes(), view.layers(), files.opens()),
                view.statistics(),
                new Prefetched(ahead.files(), ahead.bytes(), ahead.filesUsed(), ahead.bytesUsed()),
                view.isRemote() ? view.sources().options().remote().networkTotals() : null,
                new Failures(failures.count(), errors));
    }
}
