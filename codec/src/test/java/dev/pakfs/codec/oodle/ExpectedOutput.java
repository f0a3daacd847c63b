package dev.pakfs.codec.oodle;

import java.util.Arrays;
import java.util.Random;

/** The output that a stream under construction decodes to, made a byte at a time, and the dice that choose it. */
final class ExpectedOutput {
    private final Random random;
    private byte[] bytes = new byte[1024];
    private int position;
    private int start;

    ExpectedOutput(long seed) {
        random = new Random(seed);
    }

    int position() {
        return position;
    }

    /** How far back a match may reach. */
    int history() {
        return position - start;
    }

    void restart() {
        start = position;
    }

    int roll(int bound) {
        return random.nextInt(bound);
    }

    /** Mostly a small number, so that every size of field gets used. */
    int rollSkewed(int bound) {
        return roll(Math.min(bound, 2 << roll(BitWriter.log2(bound) + 1)));
    }

    int back(int distance) {
        return bytes[position - distance] & 0xFF;
    }

    void add(int value) {
        if (position == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * position);
        }
        bytes[position++] = (byte) value;
    }

    byte[] add(byte[] content) {
        for (byte value : content) {
            add(value);
        }
        return content;
    }

    /** Appends random literals, and writes their coded form. */
    void literals(StreamFields coded, int count, boolean delta, int distance) {
        for (int i = 0; i < count; i++) {
            int value = rollSkewed(256);
            coded.u8(value);
            add(delta ? value + back(distance) : value);
        }
    }

    /** Random bytes that stand for themselves. */
    byte[] noise(int count) {
        var noise = new StreamFields();
        literals(noise, count, false, 0);
        return noise.toArray();
    }

    void match(int distance, int length) {
        for (int i = 0; i < length; i++) {
            add(back(distance));
        }
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, position);
    }
}
