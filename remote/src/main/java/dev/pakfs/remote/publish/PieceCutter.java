package dev.pakfs.remote.publish;

import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Cuts a file into pieces so that the same content gives the same pieces wherever it lies. An entry is cut from its own
 * start. Small entries are grouped, and their own bytes say where a group ends. What lies outside all entries is cut
 * where a rolling hash says.
 */
final class PieceCutter {
    private static final int MAX_PIECE = 256 << 10;
    private static final int SMALL = 8 << 10;
    private static final int MAX_GROUP = 32 << 10;
    // A cipher's padding belongs to its entry.
    private static final int PADDING = 16;
    private static final int MIN_ROLLED = 32 << 10;
    private static final int ROLLED_BITS = 16;
    private static final int WINDOW = 4 << 20;

    /** Takes a part of an array that is reused afterwards. */
    interface Sink {
        void accept(byte[] bytes, int offset, int length, boolean startsEntry) throws PakfsException;
    }

    private final long[] gear = new long[256];
    private final byte[] window = new byte[WINDOW];
    private final Sink sink;
    private Content file = Content.of(new byte[0]);
    private long windowStart;
    private int windowLength;
    // The bytes before this offset have gone to the sink.
    private long position;

    PieceCutter(Sink sink) {
        this.sink = sink;
        for (int i = 0; i < gear.length; i++) {
            gear[i] =
                    ByteBuffer.wrap(ContentHashes.sha256(new byte[] {(byte) i})).getLong();
        }
    }

    /** {@code entries} has a start and an end for each, by ascending start. Wrong ones only cost reuse. */
    void cut(Content content, long[] entries) throws PakfsException {
        file = content;
        windowStart = 0;
        windowLength = 0;
        position = 0;
        long groupEnd = 0;
        for (int i = 0; i < entries.length; i += 2) {
            long start = Math.max(groupEnd, entries[i]);
            long end = Math.min(entries[i + 1], file.size());
            long next = Math.min(i + 2 < entries.length ? entries[i + 2] : Long.MAX_VALUE, file.size());
            if (end <= start) {
                continue;
            }
            end = next > end && next - end < PADDING ? next : end;
            if (start > groupEnd || end - start >= SMALL) {
                emit(groupEnd, true);
                cutByRollingHash(start);
            }
            if (end - start >= SMALL) {
                while (position < end) {
                    emit(Math.min(end, position + MAX_PIECE), position == start);
                }
            } else if (end - position >= MAX_GROUP || endsGroup(start, (int) (end - start))) {
                emit(end, true);
            }
            groupEnd = end;
        }
        emit(groupEnd, true);
        cutByRollingHash(file.size());
    }

    /** A larger entry is likelier to end its group, so that groups average about {@link #SMALL} bytes. */
    private boolean endsGroup(long start, int length) throws PakfsException {
        var crc = new CRC32C();
        crc.update(window, load(start + length) + (int) (start - position), length);
        return crc.getValue() % SMALL < length;
    }

    private void cutByRollingHash(long end) throws PakfsException {
        for (long start = position; position < end; ) {
            int most = (int) Math.min(MAX_PIECE, end - position);
            int at = load(position + most);
            int length = Math.min(most, MIN_ROLLED - Long.SIZE);
            long hash = 0;
            while (length < most && (length < MIN_ROLLED || hash >>> (Long.SIZE - ROLLED_BITS) != 0)) {
                hash = (hash << 1) + gear[window[at + length++] & 0xFF];
            }
            emit(position + length, position == start);
        }
    }

    private void emit(long end, boolean startsEntry) throws PakfsException {
        if (end > position) {
            sink.accept(window, load(end), (int) (end - position), startsEntry);
            position = end;
        }
    }

    /** Fills the window from the position up to {@code end}, and gives the position's index in it. */
    private int load(long end) throws PakfsException {
        if (end > windowStart + windowLength) {
            int kept = (int) (windowStart + windowLength - position);
            System.arraycopy(window, windowLength - kept, window, 0, kept);
            windowStart = position;
            windowLength = (int) Math.min(WINDOW, file.size() - position);
            file.read(position + kept, ByteBuffer.wrap(window, kept, windowLength - kept));
        }
        return (int) (position - windowStart);
    }
}
