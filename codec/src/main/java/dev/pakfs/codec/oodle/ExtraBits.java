package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/**
 * The bit streams that end a Kraken or Leviathan chunk, and the two lists that they complete: the new distances, and the
 * lengths that do not fit in a command. Both lie in the buffer, as 32-bit values.
 */
final class ExtraBits {
    private static final int ESCAPE = 255;
    private static final int MAX_ESCAPES = 512;
    private static final int LENGTH_MASK = (1 << 20) - 1;

    private final DecodeBuffer buffer;
    private final HighBits forward = HighBits.forward();
    private final HighBits backward = HighBits.backward();

    ExtraBits(DecodeBuffer buffer) {
        this.buffer = buffer;
    }

    /** An entry of the length list. The mask keeps the output moving forward even if damage has overwritten it. */
    static int length(byte[] bytes, int at) {
        return (int) UnalignedAccess.load(bytes, at) & LENGTH_MASK;
    }

    /** Expands the distances, and repoints {@code lengths} from its one-byte codes to their 32-bit values. */
    void read(Region extraBits, Distances distances, Region lengths) {
        forward.open(extraBits);
        backward.open(extraBits);
        int escapes = backward.expGolomb(0, 9);
        require(escapes <= MAX_ESCAPES, "a chunk has too many length escapes");
        distances.expand(extraBits, forward, backward);
        int count = lengths.size();
        int from = lengths.start();
        lengths.set(buffer.take(Integer.BYTES * count), Integer.BYTES * count);
        require(widen(extraBits.bytes(), from, lengths.start(), count) == escapes, "length escapes are miscounted");
        require(
                forward.bytesUsed() + backward.bytesUsed() == extraBits.size(),
                "distance bits do not fill their space");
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
