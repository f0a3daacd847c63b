package dev.pakfs.remote.fetch;

import dev.pakfs.remote.net.ObjectResponse;
import dev.pakfs.remote.net.Threads;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gets pieces from the cache, or else from their server: neighbours in one request, several requests at once, and each
 * piece once however many ask. A piece is checked before anyone sees it, and is handed over as soon as it has arrived.
 */
public final class PieceFetcher {
    private static final int THREADS = 16;
    private static final int MAX_REQUEST = 1 << 20;
    private static final int MAX_PRELOAD_REQUEST = 8 << 20;
    // Bytes can be damaged on the way, but not time after time.
    private static final int MAX_MISMATCHES = 3;

    private final PieceCache cache;
    private final Map<ByteBuffer, CompletableFuture<byte[]>> flights = new ConcurrentHashMap<>();
    private final Threads threads = new Threads("pakfs-fetch", THREADS);
    private final Threads planner = new Threads("pakfs-plan", 1);
    private final FetchQueue ahead = new FetchQueue("pakfs-fetch-ahead", THREADS / 2, MAX_REQUEST, this::fetchMissing);
    private final FetchQueue recorded =
            new FetchQueue("pakfs-preload", 2 * THREADS, MAX_PRELOAD_REQUEST, this::fetchMissing);
    private final AtomicLong preloaded = new AtomicLong();
    private final List<Threads.Task<List<Piece>>> unplanned = new ArrayList<>();
    private volatile boolean closed;

    private record Flight(Piece piece, CompletableFuture<byte[]> bytes) {}

    public PieceFetcher(PieceCache cache) {
        this.cache = cache;
    }

    /** Nobody may change the arrays. */
    public List<byte[]> get(List<Piece> pieces) throws PakfsException {
        List<byte[]> all = new ArrayList<>();
        for (CompletableFuture<byte[]> result : request(pieces)) {
            all.add(Threads.await(result));
        }
        return all;
    }

    /** It makes the first request itself, which spares a lone read the hand-over. */
    public List<CompletableFuture<byte[]>> request(List<Piece> pieces) {
        List<Flight> ours = new ArrayList<>();
        List<CompletableFuture<byte[]>> results = find(pieces, ours);
        List<List<Flight>> runs = runs(ours, MAX_REQUEST);
        for (List<Flight> run : runs.subList(Math.min(1, runs.size()), runs.size())) {
            threads.execute(() -> transfer(run));
        }
        if (!runs.isEmpty()) {
            transfer(runs.get(0));
        }
        return results;
    }

    public void readAhead(List<Piece> pieces) {
        ahead.add(pieces);
    }

    /** Returns at once, although finding the pieces may need the network too. */
    void preload(Threads.Task<List<Piece>> pieces) {
        synchronized (unplanned) {
            unplanned.add(pieces);
            if (unplanned.size() == 1) {
                planner.execute(this::plan);
            }
        }
    }

    /** All that has been named so far joins the backlog in one go, so that neighbours find each other. */
    private void plan() {
        List<Threads.Task<List<Piece>>> tasks;
        synchronized (unplanned) {
            tasks = List.copyOf(unplanned);
            unplanned.clear();
        }
        List<Piece> pieces = new ArrayList<>();
        try {
            for (int i = 0; i < tasks.size() && !closed && preloaded.get() < cache.preloadBudget(); i++) {
                for (Piece piece : tasks.get(i).run()) {
                    if (preloaded.addAndGet(piece.length()) <= cache.preloadBudget()) {
                        pieces.add(piece);
                    }
                }
            }
        } catch (PakfsException e) {
            // The read that wants these will meet the failure again, and has someone to tell.
        }
        recorded.add(pieces);
    }

    private void fetchMissing(List<Piece> pieces) {
        List<Flight> ours = new ArrayList<>();
        find(pieces, ours);
        runs(ours, MAX_PRELOAD_REQUEST).forEach(this::transfer);
    }

    /** Adds a flight, which the caller must end, for each piece that is neither cached nor on its way. */
    private List<CompletableFuture<byte[]>> find(List<Piece> pieces, List<Flight> ours) {
        List<CompletableFuture<byte[]>> results = new ArrayList<>();
        try {
            for (Piece piece : pieces) {
                results.add(find(piece, ours));
            }
            return results;
        } catch (RuntimeException | Error e) {
            ours.forEach(flight -> fail(flight, e));
            throw e;
        }
    }

    private CompletableFuture<byte[]> find(Piece piece, List<Flight> ours) {
        CompletableFuture<byte[]> earlier = flights.get(piece.key());
        byte[] cached = earlier == null ? cache.get(piece) : null;
        if (cached != null) {
            return CompletableFuture.completedFuture(cached);
        }
        var flight = new Flight(piece, new CompletableFuture<>());
        if (earlier != null || (earlier = flights.putIfAbsent(piece.key(), flight.bytes)) != null) {
            return earlier;
        }
        // Asked again, because another flight may have come and gone since.
        cached = cache.inMemory(piece);
        if (cached != null) {
            land(flight, cached);
        } else {
            ours.add(flight);
        }
        return flight.bytes;
    }

    private static List<List<Flight>> runs(List<Flight> flights, int maxBytes) {
        List<List<Flight>> runs = new ArrayList<>();
        for (int first = 0, end = 1; first < flights.size(); end++) {
            if (end == flights.size()
                    || !flights.get(end - 1).piece.isFollowedBy(flights.get(end).piece)
                    || flights.get(end).piece.end() - flights.get(first).piece.offset() > maxBytes) {
                runs.add(flights.subList(first, end));
                first = end;
            }
        }
        return runs;
    }

    /** Ends every flight of the run. After a break it goes on from the first piece that has not arrived. */
    private void transfer(List<Flight> run) {
        int done = 0;
        try {
            for (int mismatches = 0; done < run.size(); ) {
                List<Flight> rest = run.subList(done, run.size());
                Piece first = rest.get(0).piece;
                long length = rest.get(rest.size() - 1).piece.end() - first.offset();
                int count = first.object()
                        .client()
                        .read(first.object(), first.offset(), length, reply -> take(reply, rest));
                done += count;
                mismatches = count == 0 ? mismatches + 1 : 0;
                if (mismatches == MAX_MISMATCHES) {
                    String problem = "the piece at byte " + first.offset() + " does not match its hash";
                    fail(run.get(done++), first.object().damaged(problem));
                    mismatches = 0;
                }
            }
        } catch (PakfsException | RuntimeException | Error e) {
            run.subList(done, run.size()).forEach(flight -> fail(flight, e));
        }
    }

    /** Says how many pieces arrived before one that broke off or does not match. */
    private int take(ObjectResponse reply, List<Flight> run) throws IOException {
        long position = run.get(0).piece.offset();
        for (int count = 0; count < run.size(); count++) {
            Piece piece = run.get(count).piece;
            byte[] bytes;
            try {
                reply.read((int) (piece.offset() - position));
                bytes = reply.read(piece.length());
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
            land(run.get(count), bytes);
            position = piece.end();
        }
        return run.size();
    }

    private void land(Flight flight, byte[] bytes) {
        flights.remove(flight.piece.key(), flight.bytes);
        flight.bytes.complete(bytes);
    }

    private void fail(Flight flight, Throwable failure) {
        flights.remove(flight.piece.key(), flight.bytes);
        flight.bytes.completeExceptionally(failure);
    }

    public PieceCache cache() {
        return cache;
    }

    public void close() {
        closed = true;
        ahead.close();
        recorded.close();
        cache.close();
    }
}
