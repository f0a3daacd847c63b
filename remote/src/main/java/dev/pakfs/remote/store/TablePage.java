package dev.pakfs.remote.store;

import dev.pakfs.remote.fetch.Piece;
import dev.pakfs.remote.fetch.PieceLayout;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One page of a {@link PieceTable}: the packs that it refers to, then a row for each piece. Rows are parsed on demand. */
public final class TablePage {
    public static final int MAX_ROWS = 2048;
    static final int MAX_PIECE = 16 << 20;

    private static final int STARTS_ENTRY = 1;
    private static final int ZEROS = 2;
    private static final int SHORTEST_ROW = 5;
    private static final int PLACE_BYTES = 6 + ContentHashes.BYTES;

    private final byte[] bytes;
    private final RemoteObject[] packs;
    private final int[] rows;
    private final long[] starts;

    /** One piece to write. Its place is empty if it is all zeros. */
    public record Row(int length, boolean startsEntry, Optional<PackFolder.Place> place) {}

    /** The page must cover the bytes from {@code start} to {@code end}, unless that is -1. */
    public TablePage(ByteReader in, long start, long end, Function<String, RemoteObject> packNamed)
            throws PakfsException {
        bytes = in.data();
        packs = new RemoteObject[in.count(ContentHashes.BYTES)];
        for (int i = 0; i < packs.length; i++) {
            packs[i] = packNamed.apply(ContentHashes.hex(in.bytes(ContentHashes.BYTES)));
        }
        rows = new int[in.count(SHORTEST_ROW)];
        starts = new long[rows.length + 1];
        starts[0] = start;
        for (int i = 0; i < rows.length; i++) {
            rows[i] = in.position();
            int length = in.i32();
            boolean stored = (in.u8() & ZEROS) == 0;
            int place = in.skip(stored ? PLACE_BYTES : 0);
            if (length < 1 || length > MAX_PIECE || (stored && packAt(place) >= packs.length)) {
                throw in.fail("row " + i + " is impossible");
            }
            starts[i + 1] = starts[i] + length;
        }
        if (end >= 0 && starts[rows.length] != end) {
            throw in.fail("it does not cover what the manifest says");
        }
    }

    public static byte[] write(List<Row> rows) {
        Map<String, Integer> packs = new LinkedHashMap<>();
        var body = new ByteWriter().i32(rows.size());
        for (Row row : rows) {
            body.i32(row.length).u8((row.startsEntry ? STARTS_ENTRY : 0) | (row.place.isEmpty() ? ZEROS : 0));
            row.place.ifPresent(place -> {
                packs.putIfAbsent(place.pack().name(), packs.size());
                body.littleEndian(packs.getOrDefault(place.pack().name(), 0), 2)
                        .i32(place.offset())
                        .bytes(place.key());
            });
        }
        var out = new ByteWriter().i32(packs.size());
        packs.keySet().forEach(name -> out.bytes(HexFormat.of().parseHex(name)));
        return out.bytes(body.toArray()).toArray();
    }

    /** The pieces of a whole table, whose pages follow one another. */
    public static List<PieceLayout.Span> readAll(ByteReader in, Function<String, RemoteObject> packNamed)
            throws PakfsException {
        List<PieceLayout.Span> spans = new ArrayList<>();
        while (in.remaining() > 0) {
            new TablePage(in, 0, -1, packNamed).addCovering(0, Long.MAX_VALUE, spans);
        }
        return spans;
    }

    void addCovering(long start, long end, List<PieceLayout.Span> spans) {
        for (int i = PieceTable.floor(starts, start); i < rows.length && starts[i] < end; i++) {
            int length = ByteReader.i32(bytes, rows[i]);
            int flags = bytes[rows[i] + Integer.BYTES];
            Piece piece = (flags & ZEROS) != 0 ? null : pieceAt(rows[i] + SHORTEST_ROW, length);
            spans.add(new PieceLayout.Span(starts[i], length, piece, (flags & STARTS_ENTRY) != 0));
        }
    }

    private Piece pieceAt(int place, int length) {
        byte[] hash = Arrays.copyOfRange(bytes, place + PLACE_BYTES - ContentHashes.BYTES, place + PLACE_BYTES);
        return Piece.hashed(
                hash, packs[packAt(place)], Integer.toUnsignedLong(ByteReader.i32(bytes, place + 2)), length);
    }

    private int packAt(int place) {
        return ByteReader.i32(bytes, place) & 0xFFFF;
    }
}
