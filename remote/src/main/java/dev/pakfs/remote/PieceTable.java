package dev.pakfs.remote;

import dev.pakfs.vfs.ByteReader;
import dev.pakfs.vfs.PakfsException;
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
final class PieceTable implements Layout {
    private final Client client;
    private final Address store;
    private final Fetcher fetcher;
    private final long[] starts;
    private final List<Piece> stored = new ArrayList<>();
    private final Map<Integer, TablePage> pages = new ConcurrentHashMap<>();
    private final Map<Integer, Boolean> prepared = new ConcurrentHashMap<>();
    private final Map<String, Blob> packs = new ConcurrentHashMap<>();

    PieceTable(Manifest.Table table, Address build, Client client, Fetcher fetcher) {
        this.client = client;
        this.store = build.resolve(table.store());
        this.fetcher = fetcher;
        this.starts = new long[table.pages().size() + 1];
        var blob = new Blob(client, Packs.table(store, table.name()));
        long offset = 0;
        for (Manifest.Page page : table.pages()) {
            starts[stored.size() + 1] = starts[stored.size()] + page.covers();
            stored.add(Piece.hashed(HexFormat.of().parseHex(page.sha256()), blob, offset, page.length()));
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

    /** The last place in an ascending array that is not above the value. */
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
                    problem -> piece.blob().damaged("page " + number + " is not valid: " + problem));
            page = new TablePage(in, starts[number], starts[number + 1], this::pack);
            pages.put(number, page);
        }
        return page;
    }

    private Blob pack(String name) {
        return packs.computeIfAbsent(name, unknown -> new Blob(client, Packs.pack(store, name)));
    }
}
