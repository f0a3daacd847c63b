package dev.pakfs.remote.fetch;

import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RemoteObject;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The unit of fetching and caching: a range of an object, with a key that determines its bytes.
 *
 * @param key never changed
 * @param hashed whether the key is the SHA-256 of the bytes; if not, each response must have the object's version
 */
public record Piece(ByteBuffer key, boolean hashed, RemoteObject object, long offset, int length) {
    /** Requests are merged across a gap that costs less than another request. */
    private static final int MAX_GAP = 8 << 10;

    public static Piece hashed(byte[] hash, RemoteObject object, long offset, int length) {
        return new Piece(ByteBuffer.wrap(hash), true, object, offset, length);
    }

    @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
    public byte[] keyBytes() {
        return key.array();
    }

    long end() {
        return offset + length;
    }

    boolean matches(byte[] bytes) {
        return bytes.length == length && (!hashed || Arrays.equals(ContentHashes.sha256(bytes), keyBytes()));
    }

    /** Whether one request can fetch this and then the other. */
    boolean isFollowedBy(Piece next) {
        return object.equals(next.object) && next.offset >= end() && next.offset - end() <= MAX_GAP;
    }
}
