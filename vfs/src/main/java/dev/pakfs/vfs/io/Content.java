package dev.pakfs.vfs.io;

import java.io.Closeable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The bytes of a file: a size and a positional read. Threads may share it. */
public interface Content extends Closeable {
    long size();

    /** Fills all that remains of {@code into}, or fails. The caller keeps the range within the size. */
    void read(long position, ByteBuffer into) throws PakfsException;

    /** Decodes the first bytes into the block cache, where that helps. Reads that someone waits for go first. */
    default void prefetch(long length) throws PakfsException {}

    /** The local file whose bytes these are, all of them. It is open for as long as this is. */
    default Optional<HostFile> hostFile() {
        return Optional.empty();
    }

    @Override
    default void close() {}

    default byte[] bytes(long position, int length) throws PakfsException {
        byte[] bytes = new byte[length];
        read(position, ByteBuffer.wrap(bytes));
        return bytes;
    }

    /** Hands the content to the sink in order, a piece at a time. */
    default <E extends Exception> void forEachPiece(Sink<E> sink) throws PakfsException, E {
        ByteBuffer piece = ByteBuffer.allocate((int) Math.min(size(), 1 << 18));
        for (long at = 0; at < size(); at += piece.capacity()) {
            read(at, piece.clear().limit((int) Math.min(piece.capacity(), size() - at)));
            sink.accept(piece.array(), piece.limit());
        }
    }

    default boolean hasSameBytesAs(Content other) throws PakfsException {
        int piece = 1 << 18;
        boolean same = size() == other.size();
        for (long at = 0; same && at < size(); at += piece) {
            int length = (int) Math.min(piece, size() - at);
            same = Arrays.equals(bytes(at, length), other.bytes(at, length));
        }
        return same;
    }

    /** A part of this content. Closing it leaves this open. */
    default Content range(long start, long length) {
        return new Content() {
            @Override
            public long size() {
                return length;
            }

            @Override
            public void read(long position, ByteBuffer into) throws PakfsException {
                Content.this.read(start + position, into);
            }
        };
    }

    /** The same bytes, whose closing runs {@code close} instead, as for a part that keeps its owner open. */
    default Content closedBy(Runnable close) {
        return new Content() {
            @Override
            public long size() {
                return Content.this.size();
            }

            @Override
            public void read(long position, ByteBuffer into) throws PakfsException {
                Content.this.read(position, into);
            }

            @Override
            public Optional<HostFile> hostFile() {
                return Content.this.hostFile();
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }

    static Content of(byte[] bytes) {
        return new Content() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public void read(long position, ByteBuffer into) {
                into.put(bytes, Math.toIntExact(position), into.remaining());
            }
        };
    }

    /** Takes the first {@code length} bytes of an array that is reused afterwards. */
    interface Sink<E extends Exception> {
        void accept(byte[] bytes, int length) throws E;
    }
}
