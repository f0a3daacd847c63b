package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Several contents read as one. Closing it leaves them open. */
final class JoinedContent implements Content {
    private final List<Content> pieces;
    private final long[] starts;

    JoinedContent(List<Content> pieces) {
        this.pieces = pieces.stream().filter(piece -> piece.size() > 0).toList();
        this.starts = new long[this.pieces.size() + 1];
        for (int i = 0; i < this.pieces.size(); i++) {
            starts[i + 1] = starts[i] + this.pieces.get(i).size();
        }
    }

    @Override
    public long size() {
        return starts[pieces.size()];
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        int found = Arrays.binarySearch(starts, position);
        long at = position;
        for (int piece = found >= 0 ? found : ~found - 1; into.hasRemaining(); piece++) {
            int length = (int) Math.min(into.remaining(), starts[piece + 1] - at);
            pieces.get(piece).read(at - starts[piece], into.slice(into.position(), length));
            into.position(into.position() + length);
            at += length;
        }
    }
}
