package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;

/**
 * The loose bits that end a Kraken or Leviathan chunk: those of the distances, then the escapes. Each length byte of
 * 255 takes an escape to add to it, and Leviathan takes them from both ends.
 */
final class Tail {
    static final int ESCAPE = 255;

    private static final int MOST_ESCAPES = 512;

    private final HighBits forward = HighBits.forward();
    private final HighBits backward = HighBits.backward();
    private final int[] escapes = new int[MOST_ESCAPES];
    private int first;
    private int end;

    void read(Region tail, Distances distances) {
        forward.open(tail);
        backward.open(tail);
        first = 0;
        end = backward.expGolomb(0, 9);
        require(end <= MOST_ESCAPES, "a chunk has too many length escapes");
        distances.expand(tail, forward, backward);
        for (int i = 0; i < end; i++) {
            escapes[i] = (i % 2 == 0 ? forward : backward).expGolomb(6, 12);
        }
        require(forward.bytesUsed() + backward.bytesUsed() == tail.size(), "distance bits do not fill their space");
    }

    int firstEscape() {
        require(first < end, "a chunk has too few length escapes");
        return escapes[first++];
    }

    int lastEscape() {
        require(first < end, "a chunk has too few length escapes");
        return escapes[--end];
    }

    boolean isUsedUp() {
        return first == end;
    }
}
