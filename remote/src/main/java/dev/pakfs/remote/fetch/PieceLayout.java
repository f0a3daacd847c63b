package dev.pakfs.remote.fetch;

import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a stream of bytes is made of pieces. */
public interface PieceLayout {
    /** Of an object that is read where it lies. It is the usual size of a container's blocks. */
    int PIECE_BYTES = 64 << 10;

    /**
     * A piece in its place.
     *
     * @param piece null where all is zeros
     * @param startsEntry false only if it is known to continue the entry or file before it
     */
    record Span(long start, int length, @Nullable Piece piece, boolean startsEntry) {
        long end() {
            return start + length;
        }
    }

    /** In order. */
    List<Span> covering(long start, long end) throws PakfsException;

    /** Starts to fetch what {@link #covering} will need. */
    default void prepare(long start) {}

    static List<Piece> pieces(List<Span> spans) {
        List<Piece> pieces = new ArrayList<>(spans.size());
        for (Span span : spans) {
            if (span.piece != null) {
                pieces.add(span.piece);
            }
        }
        return pieces;
    }

    /** An object that is read where it lies. A piece's key is that of the object's version, with its number mixed in. */
    static PieceLayout of(RemoteObject blob) {
        byte[] version =
                ContentHashes.key("object\n" + blob.address().identity() + "\n" + blob.version() + "\n" + blob.size());
        return (start, end) -> {
            List<Span> spans = new ArrayList<>();
            for (long at = start - start % PIECE_BYTES; at < end; at += PIECE_BYTES) {
                ByteBuffer key = ByteBuffer.wrap(version.clone());
                key.putLong(0, key.getLong(0) + at / PIECE_BYTES);
                int length = (int) Math.min(PIECE_BYTES, blob.size() - at);
                spans.add(new Span(at, length, new Piece(key, false, blob, at, length), true));
            }
            return spans;
        };
    }
}
