package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;
import static dev.pakfs.codec.oodle.OodleChecks.unsupported;

import java.util.Arrays;

/**
 * Kraken chunks. A command holds a literal count, a match length, and a slot: one of three recent distances, or a new
 * one. A batch of commands gets its distances first and is copied second, since one loop for both spills registers.
 */
final class Kraken implements ChunkDecoder {
    private static final int BATCH = 512;
    private static final int LONG_LITERALS = 3;
    private static final int LONG_MATCH = 17;

    /** Where slot 0 lies in {@link #recent}. The places before it are spare, so that every slot can shift three. */
    private static final int FRONT = 3;

    private final ArrayDecoder arrays;
    private final Distances distances;
    private final ExtraBits extraBits;
    private final Region literals;
    private final Region commands;
    private final Region lengths;
    private final int[] recent = new int[FRONT + 4];

    /** Each command, with its distance above it. */
    private final long[] batch = new long[BATCH];

    private int nextLiteral;
    private int nextLength;
    private int nextDistance;
    private int lastDistance;

    Kraken(DecodeBuffer buffer, ArrayDecoder arrays) {
        this.arrays = arrays;
        distances = new Distances(buffer, arrays);
        extraBits = new ExtraBits(buffer);
        literals = new Region(buffer);
        commands = new Region(buffer);
        lengths = new Region(buffer);
    }

    @Override
    public void decode(Region payload, int mode, int start, int to, int end) {
        require(mode <= 1, "a Kraken chunk has an unknown literal mode");
        if (payload.isFlagged()) {
            throw unsupported("the Kraken layout with a flag byte");
        }
        int size = end - start;
        arrays.read(payload, size, literals);
        arrays.read(payload, size, commands);
        distances.readCodes(payload, commands.size());
        arrays.read(payload, size / 4, lengths);
        extraBits.read(payload, distances, lengths);
        run(payload.bytes(), mode == 0, to, end);
    }

    private void run(byte[] bytes, boolean delta, int to, int end) {
        nextLiteral = literals.start();
        nextLength = lengths.start();
        nextDistance = distances.start();
        lastDistance = FIRST_DISTANCE;
        Arrays.fill(recent, FIRST_DISTANCE);
        while (!commands.isEmpty()) {
            int count = Math.min(BATCH, commands.size());
            resolve(bytes, commands.take(count), count);
            to = copy(bytes, delta, to, count);
        }
        require(
                to <= end
                        && literals.end() - nextLiteral == end - to
                        && nextLength == lengths.end()
                        && nextDistance == distances.end(),
                "the commands of a Kraken chunk do not match its lists");
        LzCopies.literals(bytes, delta, nextLiteral, to, end - to, lastDistance);
    }

    /** The slot is too random to branch on, so the next new distance is always loaded into the last slot. */
    private void resolve(byte[] bytes, int from, int size) {
        int[] recent = this.recent;
        long[] batch = this.batch;
        int next = nextDistance;
        for (int i = 0; i < size; i++) {
            int command = bytes[from + i] & 0xFF;
            int slot = command >> 6;
            recent[FRONT + 3] = (int) UnalignedAccess.load(bytes, next);
            int distance = recent[FRONT + slot];
            recent[FRONT + slot] = recent[FRONT + slot - 1];
            recent[FRONT + slot - 1] = recent[FRONT + slot - 2];
            recent[FRONT + slot - 2] = recent[FRONT + slot - 3];
            recent[FRONT] = distance;
            next += (slot + 1) & Integer.BYTES;
            batch[i] = (long) distance << 8 | command;
        }
        nextDistance = next;
    }

    private int copy(byte[] bytes, boolean delta, int to, int size) {
        long[] batch = this.batch;
        int literal = nextLiteral;
        int distance = lastDistance;
        for (int i = 0; i < size; i++) {
            long command = batch[i];
            int count = (int) command & 3;
            if (count == LONG_LITERALS) {
                count += takeLength(bytes);
                LzCopies.literals(bytes, delta, literal, to, count, distance);
            } else {
                LzCopies.twoLiterals(bytes, delta, literal, to, distance);
            }
            literal += count;
            to += count;
            distance = (int) (command >> 8);
            int length = ((int) command >> 2 & 15) + 2;
            if (length == LONG_MATCH) {
                length += takeLength(bytes);
                LzCopies.longMatch(bytes, to, length, distance);
            } else {
                LzCopies.shortMatch(bytes, to, length, distance);
            }
            to += length;
        }
        nextLiteral = literal;
        lastDistance = distance;
        return to;
    }

    private int takeLength(byte[] bytes) {
        int length = ExtraBits.length(bytes, nextLength);
        nextLength += Integer.BYTES;
        return length;
    }
}
