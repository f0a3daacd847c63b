package dev.pakfs.remote.fetch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches the reads of one file for readers that go in sequence. Such a reader will finish its entry, so that is fetched
 * eagerly. What follows the entry is fetched only for one that has run through more entries than a package has.
 */
final class ReadAhead {
    private static final int READERS = 8;
    // The kernel's own read-ahead arrives a little out of order.
    private static final int SLACK = 128 << 10;
    private static final int MAX_DISTANCE = 8 << 20;
    private static final int ENTRIES_OF_A_PACKAGE = 4;

    /** Fetch from {@code start} to {@code end}; if {@code inEntry}, no further than the present entry goes. */
    record Plan(long start, long end, boolean inEntry) {}

    private static final class Reader {
        long position;
        long sequentialBytes;
        int entries;
        long plannedEnd;
    }

    private final Deque<Reader> readers = new ArrayDeque<>();

    synchronized @Nullable Plan onRead(long start, long end, List<PieceLayout.Span> spans) {
        Reader reader = readerAt(start, end);
        boolean isSequential = reader.sequentialBytes > 0 && end > reader.position;
        for (PieceLayout.Span span : spans) {
            if (span.startsEntry() && span.start() >= reader.position) {
                reader.entries++;
                reader.plannedEnd = reader.entries <= ENTRIES_OF_A_PACKAGE + 1 ? 0 : reader.plannedEnd;
            }
        }
        reader.sequentialBytes += Math.max(0, end - Math.max(start, reader.position));
        reader.position = Math.max(reader.position, end);
        boolean inEntry = reader.entries <= ENTRIES_OF_A_PACKAGE;
        long distance = Math.min(MAX_DISTANCE, inEntry ? 4 * reader.sequentialBytes : reader.sequentialBytes / 2);
        // More is planned only when half has been read, so that the requests are large.
        if (!isSequential || reader.plannedEnd - reader.position > distance / 2) {
            return null;
        }
        long from = Math.max(reader.position, reader.plannedEnd);
        reader.plannedEnd = reader.position + distance;
        return new Plan(from, reader.plannedEnd, inEntry);
    }

    private Reader readerAt(long start, long end) {
        for (Reader reader : readers) {
            if (start <= reader.position + SLACK && end >= reader.position - SLACK) {
                readers.remove(reader);
                readers.addFirst(reader);
                return reader;
            }
        }
        if (readers.size() == READERS) {
            readers.removeLast();
        }
        var reader = new Reader();
        reader.position = start;
        readers.addFirst(reader);
        return reader;
    }
}
