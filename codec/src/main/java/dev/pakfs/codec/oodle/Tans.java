package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;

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
        int a = states[0];
        int b = states[1];
        int c = states[2];
        int d = states[3];
        int e = states[4];
        for (int round = 0; round < rounds; round++, to += STATES) {
            boolean fromFront = (round & 1) == 0;
            long word = fromFront ? LowBits.loadForward(bytes, forward) : LowBits.loadBackward(bytes, backward);
            a = emit(slots, a, bytes, to);
            b = emit(slots, b, bytes, to + 1);
            c = emit(slots, c, bytes, to + 2);
            d = emit(slots, d, bytes, to + 3);
            e = emit(slots, e, bytes, to + 4);
            int used = (a + b + c + d + e) & 0xFF;
            long rest = word >>> a;
            a = successor(a, word);
            word = rest >>> b;
            b = successor(b, rest);
            rest = word >>> c;
            c = successor(c, word);
            word = rest >>> d;
            d = successor(d, rest);
            e = successor(e, word);
            if (fromFront) {
                forward += used;
            } else {
                backward += used;
            }
        }
        states[0] = a;
        states[1] = b;
        states[2] = c;
        states[3] = d;
        states[4] = e;
    }

    /** Writes the state's symbol, and gives its slot. A state cannot leave the table; the mask tells the JIT so. */
    private static int emit(int[] slots, int state, byte[] bytes, int to) {
        int slot = slots[state & (slots.length - 1)];
        bytes[to] = (byte) (slot >> 8);
        return slot;
    }

    private static int successor(int slot, long word) {
        return (slot >>> 16) + ((int) word & ~(-1 << slot));
    }
}
