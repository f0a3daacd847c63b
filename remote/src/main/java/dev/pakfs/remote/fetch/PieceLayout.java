package dev.pakfs.remote.fetch;

import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a stream of bytes is made of pieces. */
public interface PieceLayout {
    /** The piece size for objects that are not published. It is the usual size of a container's blocks. */
    int PIECE_BYTES = 64 << 10;

    /**
     * A piece with its offset in the stream.
     *
     * @param piece null where all is zeros
     * @param startsEntry false only if it is known to continue the entry or file before it
     */
    record Span(long start, int length, @Nullable Piece piece, boolean startsEntry) {
        long end() {
            return start + length;
        }
    }

    /** The spans that overlap a range of the stream, in order. */
    List<Span> covering(long start, long end) throws PakfsException;

    /** Starts to fetch what {@link #covering} will need. */
    default void prepare(long start) {}

    static List<Piece> pieces(List<Span> spans) {
        return spans.stream().map(Span::piece).filter(Objects::nonNull).toList();
    }

    /** Cuts an object into equal pieces. Each key combines the object's version and the piece's number. */
    static PieceLayout of(RemoteObject object) {
        byte[] version = ContentHashes.key(
                "object\n" + object.address().identity() + "\n" + object.version() + "\n" + object.size());
        return (start, end) -> {
            List<Span> spans = new ArrayList<>();
            for (long at = start - start % PIECE_BYTES; at < end; at += PIECE_BYTES) {
                ByteBuffer key = ByteBuffer.wrap(version.clone());
                key.putLong(0, key.getLong(0) + at / PIECE_BYTES);
                int length = (int) Math.min(PIECE_BYTES, object.size() - at);
                spans.add(new Span(at, length, new Piece(key, false, object, at, length), true));
            }
            return spans;
        };
    }
}
