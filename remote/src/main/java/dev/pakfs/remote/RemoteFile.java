package dev.pakfs.remote;

import dev.pakfs.vfs.Folder;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Storage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A file as a range of a {@link Layout}. It holds nothing that needs closing. */
final class RemoteFile implements Storage {
    private static final int MAX_BATCH = 16 << 20;
    private static final byte[] ZEROS = new byte[4096];

    private final String name;
    private final Folder.Member member;
    private final Layout layout;
    private final long base;
    private final Fetcher fetcher;
    private final ReadAhead readAhead = new ReadAhead();

    /** {@code base} is where the file starts in the layout. */
    RemoteFile(String name, Folder.Member member, Layout layout, long base, Fetcher fetcher) {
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

    /** This is how indexes are read, which skip what they do not need. So nothing is fetched ahead. */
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
            List<Layout.Span> spans = layout.covering(start, end);
            ReadAhead.Plan plan = ahead ? readAhead.note(start, end, spans) : null;
            if (plan != null) {
                follow(plan, spans.get(spans.size() - 1).end());
            }
            Iterator<byte[]> fetched = fetcher.get(Layout.pieces(spans)).iterator();
            for (Layout.Span span : spans) {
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
    private void follow(ReadAhead.Plan plan, long readUpTo) {
        long end = Math.min(plan.end(), base + size());
        List<Layout.Span> ahead = new ArrayList<>();
        try {
            for (Layout.Span span : readUpTo < end ? layout.covering(readUpTo, end) : List.<Layout.Span>of()) {
                if (plan.inEntry() && span.startsEntry()) {
                    break;
                } else if (span.end() > plan.start()) {
                    ahead.add(span);
                }
            }
        } catch (PakfsException e) {
            // The read that wants these will meet the failure again, and has someone to tell.
        }
        if (!ahead.isEmpty()) {
            fetcher.readAhead(Layout.pieces(ahead));
        }
    }

    @Override
    public void preload(long position, long length) {
        long start = base + Math.max(0, position);
        long end = base + Math.min(size(), position + length);
        if (start < end) {
            layout.prepare(start);
            fetcher.preload(() -> Layout.pieces(layout.covering(start, end)));
        }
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
