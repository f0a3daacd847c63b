package dev.pakfs.remote.store;

import dev.pakfs.remote.fetch.Piece;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.fetch.PieceLayout;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The pieces of a published build, whose files follow one another in one stream. The table lies in the store in pages,
 * each fetched when it is first needed, so that mounting a large build costs no more than its containers' indexes.
 */
public final class PieceTable implements PieceLayout {
    private final RetryingClient client;
    private final Address store;
    private final PieceFetcher fetcher;
    private final long[] starts;
    private final List<Piece> stored = new ArrayList<>();
    private final Map<Integer, TablePage> pages = new ConcurrentHashMap<>();
    private final Map<Integer, Boolean> prepared = new ConcurrentHashMap<>();
    private final Map<String, RemoteObject> packs = new ConcurrentHashMap<>();

    public PieceTable(BuildManifest.Table table, Address build, RetryingClient client, PieceFetcher fetcher) {
        this.client = client;
        this.store = build.resolve(table.store());
        this.fetcher = fetcher;
        this.starts = new long[table.pages().size() + 1];
        var object = new RemoteObject(client, PackFolder.table(store, table.name()));
        long offset = 0;
        for (BuildManifest.Page page : table.pages()) {
            starts[stored.size() + 1] = starts[stored.size()] + page.covers();
            stored.add(Piece.hashed(HexFormat.of().parseHex(page.sha256()), object, offset, page.length()));
            offset += page.length();
        }
    }

    @Override
    public List<Span> covering(long start, long end) throws PakfsException {
        List<Span> spans = new ArrayList<>();
        for (int number = floor(starts, start); starts[number] < end; number++) {
            page(number).addCovering(start, end, spans);
        }
        return spans;
    }

    @Override
    public void prepare(long start) {
        int number = floor(starts, start);
        if (!pages.containsKey(number) && prepared.putIfAbsent(number, true) == null) {
            fetcher.readAhead(List.of(stored.get(number)));
        }
    }

    /** The index of the last element of an ascending array that is at most the value. */
    static int floor(long[] ascending, long value) {
        int found = Arrays.binarySearch(ascending, value);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    private TablePage page(int number) throws PakfsException {
        TablePage page = pages.get(number);
        if (page == null) {
            Piece piece = stored.get(number);
            var in = new ByteReader(
                    fetcher.get(List.of(piece)).get(0),
                    problem -> piece.object().damaged("page " + number + " is not valid: " + problem));
            page = new TablePage(in, starts[number], starts[number + 1], this::pack);
            pages.put(number, page);
        }
        return page;
    }

    private RemoteObject pack(String name) {
        return packs.computeIfAbsent(name, unknown -> new RemoteObject(client, PackFolder.pack(store, name)));
    }
}
