package dev.pakfs.remote.fetch;

import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A file as a range of a {@link PieceLayout}. It holds nothing that needs closing. */
public final class RemoteFile implements Storage {
    private static final int MAX_BATCH = 16 << 20;
    private static final byte[] ZEROS = new byte[4096];

    private final String name;
    private final Folder.Member member;
    private final PieceLayout layout;
    private final long base;
    private final PieceFetcher fetcher;
    private final ReadAhead readAhead = new ReadAhead();

    /** {@code base} is where the file starts in the layout. */
    public RemoteFile(String name, Folder.Member member, PieceLayout layout, long base, PieceFetcher fetcher) {
        this.name = name;
        this.member = member;
        this.layout = layout;
        this.base = base;
        this.fetcher = fetcher;
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        read(position, into, true);
    }

    /** Reads without read-ahead, because index parsers use this method and skip what they do not need. */
    @Override
    public byte[] bytes(long position, int length) throws PakfsException {
        byte[] bytes = new byte[length];
        read(position, ByteBuffer.wrap(bytes), false);
        return bytes;
    }

    private void read(long position, ByteBuffer into, boolean ahead) throws PakfsException {
        if (position < 0 || position > size() - into.remaining()) {
            throw PakfsException.damaged(
                    name, "cut short: it has " + size() + " bytes, but data lies at byte " + position + " and on");
        }
        for (long start = base + position; into.hasRemaining(); start += MAX_BATCH) {
            long end = start + Math.min(into.remaining(), MAX_BATCH);
            List<PieceLayout.Span> spans = layout.covering(start, end);
            ReadAhead.Plan plan = ahead ? readAhead.onRead(start, end, spans) : null;
            if (plan != null) {
                startReadAhead(plan, spans.get(spans.size() - 1).end());
            }
            Iterator<byte[]> fetched = fetcher.get(PieceLayout.pieces(spans)).iterator();
            for (PieceLayout.Span span : spans) {
                long from = Math.max(start, span.start());
                int length = (int) (Math.min(end, span.end()) - from);
                if (span.piece() != null) {
                    into.put(fetched.next(), (int) (from - span.start()), length);
                } else {
                    for (int left = length; left > 0; left -= ZEROS.length) {
                        into.put(ZEROS, 0, Math.min(left, ZEROS.length));
                    }
                }
            }
        }
    }

    /** The read itself fetches what lies before {@code readUpTo}. */
    private void startReadAhead(ReadAhead.Plan plan, long readUpTo) {
        long end = Math.min(plan.end(), base + size());
        List<PieceLayout.Span> ahead = new ArrayList<>();
        try {
            for (PieceLayout.Span span :
                    readUpTo < end ? layout.covering(readUpTo, end) : List.<PieceLayout.Span>of()) {
                if (plan.inEntry() && span.startsEntry()) {
                    break;
                } else if (span.end() > plan.start()) {
                    ahead.add(span);
                }
            }
        } catch (PakfsException e) {
            // Read-ahead is optional. A read of these pieces will report the failure.
        }
        if (!ahead.isEmpty()) {
            fetcher.readAhead(PieceLayout.pieces(ahead));
        }
    }

    /** Starts to fetch what {@link #pieces} will need for a range that begins here. */
    void prepare(long start) {
        layout.prepare(base + start);
    }

    /** The pieces that hold a range, which lies within the file. Finding them may need the network. */
    List<Piece> pieces(long start, long end) throws PakfsException {
        return PieceLayout.pieces(layout.covering(base + start, base + end));
    }

    PieceFetcher fetcher() {
        return fetcher;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return member.size();
    }

    @Override
    public long modified() {
        return member.modified();
    }
}
