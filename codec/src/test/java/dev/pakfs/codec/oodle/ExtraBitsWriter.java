package dev.pakfs.codec.oodle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Keeps the recent distances of a Kraken or Leviathan chunk, and writes its distances, lengths and tail bits. */
final class ExtraBitsWriter {
    static final int CLASSIC = 0;

    private final int scale;
    private final List<Integer> recent;
    private final StreamFields codes = new StreamFields();
    private final StreamFields remainders = new StreamFields();
    private final BitWriter[] bits = {new BitWriter(), new BitWriter()};
    private final List<Integer> escapes = new ArrayList<>();

    ExtraBitsWriter(int scale, int slots) {
        this.scale = scale;
        recent = new ArrayList<>(Collections.nCopies(slots, 8));
    }

    /** A literal count, now and then one that needs an escape. */
    static int rollCount(ExpectedOutput window) {
        return window.roll(40) == 0 ? window.roll(300) : window.rollSkewed(12);
    }

    static int rollLength(ExpectedOutput window) {
        return 2 + (window.roll(12) == 0 ? window.roll(400) : window.roll(24));
    }

    int lastDistance() {
        return recent.get(0);
    }

    /** Moves a random slot to the front, and gives its number. */
    int rollSlot(ExpectedOutput window) {
        int slot = window.roll(3) == 0 ? recent.size() : window.roll(recent.size());
        if (slot < recent.size()) {
            recent.add(0, recent.remove(slot));
            return slot;
        }
        int least = scale == CLASSIC ? 8 : 1;
        int choices = window.history() - least + 1;
        int distance = least + (window.roll(4) == 0 ? window.roll(choices) : window.rollSkewed(choices));
        addDistance(distance);
        recent.add(0, distance);
        recent.remove(slot);
        return slot;
    }

    private void addDistance(int distance) {
        BitWriter side = bits[codes.size() % 2];
        if (scale != CLASSIC) {
            int biased = distance / scale + 8;
            int width = BitWriter.log2(biased) - 3;
            codes.u8(8 * width + (biased >> width) - 8);
            side.put(width, biased);
            remainders.u8(distance % scale);
        } else if (distance < 8_388_352) {
            int biased = distance + 248;
            int width = BitWriter.log2(biased / 16);
            codes.u8(16 * (width - 4) + biased % 16);
            side.put(width, biased / 16);
        } else {
            int biased = distance - 8_322_816;
            codes.u8(224 + BitWriter.log2(biased));
            side.put(BitWriter.log2(biased), biased);
        }
    }

    /** The arrays of distances and of lengths, which lie side by side in both codecs. */
    byte[] arrays(List<Integer> lengths) {
        var arrays = new StreamFields();
        if (scale != CLASSIC) {
            arrays.u8(127 + scale);
        }
        arrays.add(ArrayWriter.packed(codes.toArray()));
        if (scale > 1) {
            arrays.add(ArrayWriter.packed(remainders.toArray()));
        }
        var lengthBytes = new StreamFields();
        for (int length : lengths) {
            lengthBytes.u8(Math.min(255, length - 3));
            if (length >= 258) {
                escapes.add(length - 258);
            }
        }
        return arrays.add(ArrayWriter.packed(lengthBytes.toArray())).toArray();
    }

    byte[] tail() {
        for (int i = 0; i < escapes.size(); i++) {
            bits[i % 2].expGolomb(6, escapes.get(i));
        }
        BitWriter backward = new BitWriter().expGolomb(0, escapes.size()).add(bits[1]);
        return new StreamFields()
                .add(bits[0].high())
                .addReversed(backward.high())
                .toArray();
    }
}
