package dev.pakfs.remote.fetch;

import dev.pakfs.remote.net.ObjectResponse;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Gets pieces from the cache, or else from their server: neighbours in one request, several requests at once, and each
 * piece once however many ask. A piece is checked before anyone sees it, and is handed over as soon as it has arrived.
 */
public final class PieceFetcher {
    private static final int THREADS = 16;
    private static final int MAX_REQUEST = 1 << 20;
    private static final int MAX_PRELOAD_REQUEST = 8 << 20;
    // A piece that fails its hash this often is damaged in the store, not in transit.
    private static final int MAX_MISMATCHES = 3;

    private final PieceCache cache;
    private final Map<ByteBuffer, CompletableFuture<byte[]>> inFlight = new ConcurrentHashMap<>();
    private final TaskPool threads = new TaskPool("pakfs-fetch", THREADS);
    private final Executor firstRequests = Executors.newCachedThreadPool(task -> TaskPool.daemon("pakfs-fetch", task));
    private final FetchQueue readAheadQueue =
            new FetchQueue("pakfs-fetch-ahead", THREADS / 2, MAX_REQUEST, this::fetchMissing);
    private final FetchQueue preloadQueue =
            new FetchQueue("pakfs-preload", 2 * THREADS, MAX_PRELOAD_REQUEST, this::fetchMissing);

    private record PendingPiece(Piece piece, CompletableFuture<byte[]> bytes) {}

    public PieceFetcher(PieceCache cache) {
        this.cache = cache;
    }

    /** Waits for the pieces' bytes, which are shared and must not be changed. An interrupt ends the wait at once, and
     * stays set; the transfers go on for other readers. */
    public List<byte[]> get(List<Piece> pieces) throws PakfsException {
        List<byte[]> all = new ArrayList<>();
        for (CompletableFuture<byte[]> result : request(pieces)) {
            try {
                all.add(TaskPool.awaitInterruptibly(result));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new PakfsException(
                                PakfsException.Kind.MISSING,
                                pieces.get(all.size()).object().address(),
                                "the wait for it was interrupted",
                                "Read it again")
                        .causedBy(e);
            }
        }
        return all;
    }

    /** Starts fetching the pieces. The first request never queues, so a stalled server holds up no other's readers. */
    public List<CompletableFuture<byte[]>> request(List<Piece> pieces) {
        List<PendingPiece> claimed = new ArrayList<>();
        List<CompletableFuture<byte[]>> results = find(pieces, claimed);
        List<List<PendingPiece>> requests = requests(claimed, MAX_REQUEST);
        for (List<PendingPiece> run : requests.subList(Math.min(1, requests.size()), requests.size())) {
            threads.execute(() -> transfer(run));
        }
        if (!requests.isEmpty()) {
            firstRequests.execute(() -> transfer(requests.get(0)));
        }
        return results;
    }

    public void readAhead(List<Piece> pieces) {
        readAheadQueue.add(pieces);
    }

    /** Returns when each piece has been fetched, has failed or is on its way to a reader, or when this is closed. */
    void preload(List<Piece> pieces) {
        preloadQueue.add(pieces);
        preloadQueue.awaitEnd();
    }

    private void fetchMissing(List<Piece> pieces) {
        List<PendingPiece> claimed = new ArrayList<>();
        find(pieces, claimed);
        requests(claimed, MAX_PRELOAD_REQUEST).forEach(this::transfer);
    }

    /** Adds each piece that is neither cached nor in flight to {@code claimed}. The caller must complete those. */
    private List<CompletableFuture<byte[]>> find(List<Piece> pieces, List<PendingPiece> claimed) {
        List<CompletableFuture<byte[]>> results = new ArrayList<>();
        try {
            for (Piece piece : pieces) {
                results.add(find(piece, claimed));
            }
            return results;
        } catch (RuntimeException | Error e) {
            claimed.forEach(pending -> fail(pending, e));
            throw e;
        }
    }

    private CompletableFuture<byte[]> find(Piece piece, List<PendingPiece> claimed) {
        CompletableFuture<byte[]> earlier = inFlight.get(piece.key());
        byte[] cached = earlier == null ? cache.get(piece) : null;
        if (cached != null) {
            return CompletableFuture.completedFuture(cached);
        }
        var pending = new PendingPiece(piece, new CompletableFuture<>());
        if (earlier != null || (earlier = inFlight.putIfAbsent(piece.key(), pending.bytes)) != null) {
            return earlier;
        }
        // Another thread may have fetched the piece since the first look.
        cached = cache.inMemory(piece);
        if (cached != null) {
            complete(pending, cached);
        } else {
            claimed.add(pending);
        }
        return pending.bytes;
    }

    private static List<List<PendingPiece>> requests(List<PendingPiece> pieces, int maxBytes) {
        List<List<PendingPiece>> requests = new ArrayList<>();
        for (int first = 0, end = 1; first < pieces.size(); end++) {
            if (end == pieces.size()
                    || !pieces.get(end - 1).piece.isFollowedBy(pieces.get(end).piece)
                    || pieces.get(end).piece.end() - pieces.get(first).piece.offset() > maxBytes) {
                requests.add(pieces.subList(first, end));
                first = end;
            }
        }
        return requests;
    }

    /** Completes or fails every piece of one request. After a break it resumes at the first missing piece. */
    private void transfer(List<PendingPiece> run) {
        int done = 0;
        try {
            for (int mismatches = 0; done < run.size(); ) {
                List<PendingPiece> rest = run.subList(done, run.size());
                Piece first = rest.get(0).piece;
                long length = rest.get(rest.size() - 1).piece.end() - first.offset();
                int count = first.object()
                        .client()
                        .read(first.object(), first.offset(), length, response -> receive(response, rest));
                done += count;
                mismatches = count == 0 ? mismatches + 1 : 0;
                if (mismatches == MAX_MISMATCHES) {
                    String problem = "the piece at byte " + first.offset() + " does not match its hash";
                    fail(run.get(done++), first.object().damaged(problem));
                    mismatches = 0;
                }
            }
        } catch (PakfsException | RuntimeException | Error e) {
            run.subList(done, run.size()).forEach(pending -> fail(pending, e));
        }
    }

    /** Says how many pieces arrived before one that broke off or does not match. */
    private int receive(ObjectResponse response, List<PendingPiece> run) throws IOException {
        long position = run.get(0).piece.offset();
        for (int count = 0; count < run.size(); count++) {
            Piece piece = run.get(count).piece;
            byte[] bytes;
            try {
                response.read((int) (piece.offset() - position));
                bytes = response.read(piece.length());
            } catch (IOException e) {
                if (count == 0) {
                    throw e;
                }
                return count;
            }
            if (!piece.matches(bytes)) {
                return count;
            }
            cache.put(piece, bytes);
            complete(run.get(count), bytes);
            position = piece.end();
        }
        return run.size();
    }

    private void complete(PendingPiece pending, byte[] bytes) {
        inFlight.remove(pending.piece.key(), pending.bytes);
        pending.bytes.complete(bytes);
    }

    private void fail(PendingPiece pending, Throwable failure) {
        inFlight.remove(pending.piece.key(), pending.bytes);
        pending.bytes.completeExceptionally(failure);
    }

    public PieceCache cache() {
        return cache;
    }

    public void close() {
        readAheadQueue.close();
        preloadQueue.close();
        cache.close();
    }
}
