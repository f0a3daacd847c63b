package dev.pakfs.remote.net;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A successful answer whose body is still to be read. Closing it early drops the connection. */
public final class ObjectResponse implements AutoCloseable {
    private static final Pattern RANGE = Pattern.compile("(?i)bytes[ =](\\d{1,18})-(\\d{1,18})/(\\d{1,18})");
    // A body that delivers fewer bytes than this within the time-out counts as stalled.
    private static final int MIN_PROGRESS = 8 << 10;

    /**
     * What the headers say. A number that they lack is -1.
     *
     * @param partial whether the body is a range
     * @param version what changes when the object does, or empty
     */
    public record Head(boolean partial, long offset, long length, long size, String version, long modified) {
        static Head of(@Nullable String contentRange, long contentLength, String version, long modified) {
            if (contentRange == null) {
                return new Head(false, 0, contentLength, contentLength, version, modified);
            }
            Matcher range = RANGE.matcher(contentRange.strip());
            if (!range.matches()) {
                return new Head(true, -1, -1, -1, version, modified);
            }
            long first = Long.parseLong(range.group(1));
            long length = Long.parseLong(range.group(2)) - first + 1;
            return new Head(true, first, length, Long.parseLong(range.group(3)), version, modified);
        }
    }

    private final Head head;
    private final InputStream body;
    private final Runnable abort;
    private final Watchdog watchdog;
    private long received;
    private boolean ended;

    ObjectResponse(Head head, InputStream body, Runnable abort, Duration timeout) {
        this.head = head;
        this.body = body;
        this.abort = abort;
        this.watchdog = new Watchdog(timeout, abort);
    }

    Head head() {
        return head;
    }

    public byte[] read(int length) throws IOException {
        byte[] bytes = new byte[length];
        if (fill(bytes) < length) {
            throw new EOFException();
        }
        return bytes;
    }

    /** Reads the whole body, or gives null if it is longer than the limit. */
    byte @Nullable [] readAll(int limit) throws IOException {
        var all = new ByteArrayOutputStream();
        byte[] some = new byte[1 << 16];
        while (!ended && all.size() <= limit && head.length <= limit) {
            all.write(some, 0, fill(some));
        }
        if (ended && received < head.length) {
            throw new EOFException();
        }
        return ended ? all.toByteArray() : null;
    }

    long received() {
        return received;
    }

    private int fill(byte[] bytes) throws IOException {
        watchdog.extend();
        int mark = 0;
        int at = 0;
        while (at < bytes.length) {
            int count;
            try {
                count = body.read(bytes, at, bytes.length - at);
            } finally {
                watchdog.throwIfFired();
            }
            if (count < 0) {
                ended = true;
                break;
            }
            at += count;
            received += count;
            if (at - mark >= MIN_PROGRESS) {
                watchdog.extend();
                mark = at;
            }
        }
        return at;
    }

    @Override
    public void close() {
        try {
            if (received == head.length || (ended && head.length < 0)) {
                body.close();
            } else {
                abort.run();
            }
        } catch (IOException | RuntimeException e) {
            // The caller has its bytes or its failure already.
        } finally {
            watchdog.stop();
        }
    }
}
