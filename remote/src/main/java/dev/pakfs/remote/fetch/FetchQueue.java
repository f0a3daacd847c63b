package dev.pakfs.remote.fetch;

import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A queue of pieces to fetch ahead of their readers. A bounded number of threads take them oldest first, each
 * with the queued pieces that lie next to it.
 */
final class FetchQueue {
    private final int maxThreads;
    private final int maxRequest;
    private final Consumer<List<Piece>> fetch;
    private final TaskPool threads;
    private final Deque<Piece> order = new ArrayDeque<>();
    private final Map<RemoteObject, NavigableMap<Long, Piece>> waiting = new HashMap<>();
    private int workers;
    private boolean closed;

    FetchQueue(String name, int maxThreads, int maxRequest, Consumer<List<Piece>> fetch) {
        this.maxThreads = maxThreads;
        this.maxRequest = maxRequest;
        this.fetch = fetch;
        this.threads = new TaskPool(name, maxThreads);
    }

    synchronized void add(List<Piece> pieces) {
        for (Piece piece : pieces) {
            if (waiting.computeIfAbsent(piece.object(), object -> new TreeMap<>())
                            .putIfAbsent(piece.offset(), piece)
                    == null) {
                order.add(piece);
            }
        }
        for (; workers < Math.min(maxThreads, order.size()); workers++) {
            threads.execute(this::work);
        }
    }

    private void work() {
        try {
            for (List<Piece> run = take(); !run.isEmpty(); run = take()) {
                fetch.accept(run);
            }
        } catch (RuntimeException | Error e) {
            workerEnded();
            throw e;
        }
    }

    private synchronized void workerEnded() {
        workers--;
        notifyAll();
    }

    /** Waits until no thread is fetching any more. An interrupt ends the wait, and stays set. */
    synchronized void awaitEnd() {
        try {
            while (workers > 0) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized List<Piece> take() {
        while (!closed && !order.isEmpty()) {
            Piece oldest = order.remove();
            NavigableMap<Long, Piece> neighbours = waiting.get(oldest.object());
            if (neighbours != null && neighbours.remove(oldest.offset()) != null) {
                return withNeighbours(oldest, neighbours);
            }
        }
        workerEnded();
        return List.of();
    }

    private List<Piece> withNeighbours(Piece piece, NavigableMap<Long, Piece> neighbours) {
        Deque<Piece> run = new ArrayDeque<>(List.of(piece));
        for (Map.Entry<Long, Piece> next;
                (next = neighbours.higherEntry(run.getLast().offset())) != null
                        && run.getLast().isFollowedBy(next.getValue())
                        && next.getValue().end() - piece.offset() <= maxRequest; ) {
            run.addLast(next.getValue());
            neighbours.remove(next.getKey());
        }
        for (Map.Entry<Long, Piece> before;
                (before = neighbours.lowerEntry(run.getFirst().offset())) != null
                        && before.getValue().isFollowedBy(run.getFirst())
                        && run.getLast().end() - before.getKey() <= maxRequest; ) {
            run.addFirst(before.getValue());
            neighbours.remove(before.getKey());
        }
        return List.copyOf(run);
    }

    synchronized void close() {
        closed = true;
    }
}
