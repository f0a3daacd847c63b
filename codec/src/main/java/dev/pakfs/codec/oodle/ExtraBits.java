package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/**
 * The loose bits that end a Kraken or Leviathan chunk, and the two lists that they complete: the new distances, and the
 * lengths that do not fit in a command. Both lie in the workspace, as 32-bit values.
 */
final class ExtraBits {
    private static final int ESCAPE = 255;
    private static final int MOST_ESCAPES = 512;
    private static final int LENGTH_MASK = (1 << 20) - 1;

    private final DecodeBuffer workspace;
    private final HighBits forward = HighBits.forward();
    private final HighBits backward = HighBits.backward();

    ExtraBits(DecodeBuffer workspace) {
        this.workspace = workspace;
    }

    /** An entry of the length list. The mask keeps the output moving forward even if damage has overwritten it. */
    static int length(byte[] bytes, int at) {
        return (int) UnalignedAccess.load(bytes, at) & LENGTH_MASK;
    }

    /** Expands the distances, and aims {@code lengths} away from its bytes at the list that they stand for. */
    void read(Region tail, Distances distances, Region lengths) {
        forward.open(tail);
        backward.open(tail);
        int escapes = backward.expGolomb(0, 9);
        require(escapes <= MOST_ESCAPES, "a chunk has too many length escapes");
        distances.expand(tail, forward, backward);
        int count = lengths.size();
        int from = lengths.start();
        lengths.set(workspace.take(Integer.BYTES * count), Integer.BYTES * count);
        require(widen(tail.bytes(), from, lengths.start(), count) == escapes, "length escapes are miscounted");
        require(forward.bytesUsed() + backward.bytesUsed() == tail.size(), "distance bits do not fill their space");
    }

    private int widen(byte[] bytes, int from, int to, int count) {
        int escapes = 0;
        for (int i = 0; i < count; i++) {
            int length = bytes[from + i] & 0xFF;
            if (length == ESCAPE) {
                length += (escapes++ % 2 == 0 ? forward : backward).expGolomb(6, 12);
            }
            UnalignedAccess.storeInt(bytes, to + Integer.BYTES * i, length);
        }
        return escapes;
    }
}
