package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/** tANS arrays: five states take turns to give a symbol, and each round of five draws on the other bit stream. */
final class Tans {
    private static final int STATES = 5;

    private final TansTable table = new TansTable();
    private final int[] states = new int[STATES];
    private int forward;
    private int backward;

    void decode(Region payload, int to, int size) {
        require(size >= STATES, "a tANS array is too short");
        table.read(payload);
        byte[] bytes = payload.bytes();
        forward = LowBits.forwardFrom(payload.start());
        backward = LowBits.backwardFrom(payload.end());
        for (int i = 0; i < STATES; i++) {
            states[i] = bits(bytes, i % 2 == 0, table.stateBits());
        }
        int coded = size - STATES;
        int whole = coded - coded % STATES;
        decodeRounds(bytes, table.slots(), to, whole / STATES);
        for (int i = 0; whole + i < coded; i++) {
            int slot = table.slots()[states[i]];
            bytes[to + whole + i] = (byte) (slot >> 8);
            states[i] = (slot >>> 16) + bits(bytes, whole % 2 == 0, slot & 0xFF);
        }
        require(LowBits.meet(forward, backward), "tANS data does not fill its space");
        for (int i = 0; i < STATES; i++) {
            require(states[i] < 256, "a final tANS state is not a byte");
            bytes[to + coded + i] = (byte) states[i];
        }
    }

    private int bits(byte[] bytes, boolean fromFront, int count) {
        long word;
        if (fromFront) {
            word = LowBits.loadForward(bytes, forward);
            forward += count;
        } else {
            word = LowBits.loadBackward(bytes, backward);
            backward += count;
        }
        return (int) word & (1 << count) - 1;
    }

    private void decodeRounds(byte[] bytes, int[] slots, int to, int rounds) {
        for (int left = rounds; left > 1; left -= 2, to += 2 * STATES) {
            forward += round(LowBits.loadForward(bytes, forward), slots, bytes, to);
            backward += round(LowBits.loadBackward(bytes, backward), slots, bytes, to + STATES);
        }
        if (rounds % 2 == 1) {
            forward += round(LowBits.loadForward(bytes, forward), slots, bytes, to);
        }
    }

    /** Gives each state a turn, and gives the bits that they took. */
    private int round(long word, int[] slots, byte[] bytes, int to) {
        int used = 0;
        for (int i = 0; i < STATES; i++) {
            // A state cannot leave the table; the mask tells the JIT so.
            int slot = slots[states[i] & (slots.length - 1)];
            bytes[to + i] = (byte) (slot >> 8);
            states[i] = (slot >>> 16) + ((int) word & ~(-1 << slot));
            word >>>= slot;
            used += slot;
        }
        return used & 0xFF;
    }
}
