package dev.pakfs.remote.fetch;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.StoredRange;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Downloads the stored bytes of a recorded run into the cache, in the run's order. All the pieces are found before the
 * first is requested, so that neighbours share a request wherever they stand in the run.
 */
public final class Preload {
    private record Wanted(RemoteFile file, long start, long end) {}

    private Preload() {}

    /**
     * Returns at once, and runs {@code afterwards} on another thread when the download has ended. Ranges of local files
     * are left out. A failure is left to the read that meets it.
     */
    public static void start(List<StoredRange> ranges, Runnable afterwards) {
        TaskPool.daemon("pakfs-preload", () -> {
                    byFetcher(ranges).forEach((fetcher, wanted) -> fetcher.preload(pieces(wanted, fetcher.cache())));
                    afterwards.run();
                })
                .start();
    }

    private static Map<PieceFetcher, List<Wanted>> byFetcher(List<StoredRange> ranges) {
        Map<PieceFetcher, List<Wanted>> groups = new LinkedHashMap<>();
        for (StoredRange range : ranges) {
            long end = Math.min(range.end(), range.storage().size());
            if (range.storage() instanceof RemoteFile file && 0 <= range.start() && range.start() < end) {
                groups.computeIfAbsent(file.fetcher(), fetcher -> new ArrayList<>())
                        .add(new Wanted(file, range.start(), end));
            }
        }
        return groups;
    }

    /** The first pieces of the run, as many as fit in the cache's budget. */
    private static List<Piece> pieces(List<Wanted> run, PieceCache cache) {
        run.forEach(range -> range.file.prepare(range.start));
        Map<ByteBuffer, Piece> pieces = new LinkedHashMap<>();
        long room = cache.preloadBudget();
        try {
            for (int i = 0; i < run.size() && room > 0; i++) {
                Wanted range = run.get(i);
                for (Piece piece : range.file.pieces(range.start, range.end)) {
                    // Small files and neighbouring blocks share a piece, which takes its room once.
                    if (!pieces.containsKey(piece.key()) && (room -= piece.length()) >= 0) {
                        pieces.put(piece.key(), piece);
                    }
                }
            }
        } catch (PakfsException e) {
            // Preloading is optional. A read of these pieces will report the failure.
        }
        return List.copyOf(pieces.values());
    }
}
