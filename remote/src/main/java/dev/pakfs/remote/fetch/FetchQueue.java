package dev.pakfs.remote.fetch;

import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.remote.net.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Pieces that nobody waits for yet. They are taken oldest first, each with all the waiting pieces that lie next to it,
 * by a bounded number of threads.
 */
final class FetchQueue {
    private final int maxThreads;
    private final int maxRequest;
    private final Consumer<List<Piece>> fetch;
    private final Threads threads;
    private final Deque<Piece> order = new ArrayDeque<>();
    private final Map<RemoteObject, NavigableMap<Long, Piece>> waiting = new HashMap<>();
    private int working;
    private boolean closed;

    FetchQueue(String name, int maxThreads, int maxRequest, Consumer<List<Piece>> fetch) {
        this.maxThreads = maxThreads;
        this.maxRequest = maxRequest;
        this.fetch = fetch;
        this.threads = new Threads(name, maxThreads);
    }

    synchronized void add(List<Piece> pieces) {
        for (Piece piece : pieces) {
            if (waiting.computeIfAbsent(piece.object(), blob -> new TreeMap<>()).putIfAbsent(piece.offset(), piece)
                    == null) {
                order.add(piece);
            }
        }
        for (; working < Math.min(maxThreads, order.size()); working++) {
            threads.execute(this::work);
        }
    }

    private void work() {
        try {
            for (List<Piece> run = take(); !run.isEmpty(); run = take()) {
                fetch.accept(run);
            }
        } catch (RuntimeException | Error e) {
            retire();
            throw e;
        }
    }

    private synchronized void retire() {
        working--;
    }

    private synchronized List<Piece> take() {
        while (!closed && !order.isEmpty()) {
            Piece oldest = order.remove();
            NavigableMap<Long, Piece> neighbours = waiting.get(oldest.object());
            if (neighbours != null && neighbours.remove(oldest.offset()) != null) {
                return around(oldest, neighbours);
            }
        }
        retire();
        return List.of();
    }

    private List<Piece> around(Piece piece, NavigableMap<Long, Piece> neighbours) {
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
