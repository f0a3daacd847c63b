package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;
import static dev.pakfs.codec.oodle.Copies.WORD;

/**
 * Mermaid and Selkie chunks, which are made in halves of 64 KiB. A match repeats the last distance, takes a near one of
 * 16 bits, or starts at a far offset before its half.
 */
final class Mermaid implements ChunkDecoder {
    private static final int HALF = 65_536;
    private static final int FIRST_SHORT_COMMAND = 24;
    private static final int SPLIT_NEAR = 0xFFFF;
    private static final int EXTENDED_COUNT = 0xFFF;
    private static final int EXTENDED_OFFSET = 0xC00000;

    private final Workspace workspace;
    private final ArrayDecoder arrays;
    private final Region literals;
    private final Region commands;
    private final Region firstCommands;
    private final Region near;
    private final Region high;
    private final Region low;
    private final Region firstFar;
    private final Region secondFar;
    private int lastDistance;
    int touched;

    Mermaid(Workspace workspace, ArrayDecoder arrays) {
        this.workspace = workspace;
        this.arrays = arrays;
        literals = new Region(workspace);
        commands = new Region(workspace);
        firstCommands = new Region(workspace);
        near = new Region(workspace);
        high = new Region(workspace);
        low = new Region(workspace);
        firstFar = new Region(workspace);
        secondFar = new Region(workspace);
    }

    @Override
    public void decode(Region payload, int mode, int start, int to, int end) {
        require(mode <= 1, "a Mermaid chunk has an unknown literal mode");
        int size = end - start;
        int middle = start + Math.min(size, HALF);
        arrays.read(payload, size, literals);
        arrays.read(payload, size, commands);
        commands.split(middle < end ? payload.le16() : commands.size(), firstCommands);
        readNear(payload, size / 2);
        int counts = payload.le24();
        int firstCount = farCount(payload, counts >> 12);
        int secondCount = farCount(payload, counts & EXTENDED_COUNT);
        readFar(payload, firstCount, start, firstFar);
        readFar(payload, secondCount, middle, secondFar);

        lastDistance = FIRST_DISTANCE;
        runHalf(firstCommands, firstFar, payload, mode == 0, to, middle);
        runHalf(commands, secondFar, payload, mode == 0, middle, end);
        require(literals.isEmpty() && near.isEmpty() && payload.isEmpty(), "a Mermaid chunk has data left over");
    }

    private void readNear(Region in, int limit) {
        int count = in.le16();
        if (count != SPLIT_NEAR) {
            in.split(Short.BYTES * count, near);
            return;
        }
        arrays.read(in, limit, high);
        arrays.read(in, limit, low);
        require(high.size() == low.size(), "the halves of near distances differ in number");
        int size = Short.BYTES * low.size();
        near.set(workspace.take(size), size);
        interleave(in.bytes(), low.start(), high.start(), near.start(), low.size());
    }

    private static void interleave(byte[] bytes, int low, int high, int to, int count) {
        for (int i = 0; i < count; i++) {
            bytes[to + 2 * i] = bytes[low + i];
            bytes[to + 2 * i + 1] = bytes[high + i];
        }
    }

    private static int farCount(Region in, int count) {
        return count == EXTENDED_COUNT ? in.le16() : count;
    }

    /** Lists where the far matches of a half begin, as 32-bit values. */
    private void readFar(Region in, int count, int half, Region sources) {
        byte[] bytes = in.bytes();
        int to = workspace.take(Integer.BYTES * count);
        sources.set(to, Integer.BYTES * count);
        int from = in.start();
        int sum = 0;
        for (int i = 0; i < count; i++) {
            int word = (int) Words.load(bytes, from);
            int offset = word & 0xFFFFFF;
            from += 3;
            if (offset >= EXTENDED_OFFSET) {
                offset += word >>> 24 << 22;
                from++;
            }
            sum += bytes[half - offset];
            Words.storeInt(bytes, to + Integer.BYTES * i, half - offset);
        }
        touched = sum;
        in.take(from - in.start());
    }

    private void runHalf(Region commands, Region far, Region lengths, boolean delta, int to, int end) {
        byte[] bytes = workspace.bytes();
        int literal = literals.start();
        int nextNear = near.start();
        int nextFar = far.start();
        int distance = lastDistance;
        for (int at = commands.start(), stop = commands.end(); at < stop; at++) {
            int command = bytes[at];
            if ((command & 0xFF) >= FIRST_SHORT_COMMAND) {
                int count = command & 7;
                if (!delta) {
                    Words.copy(bytes, literal, to);
                } else if (distance >= WORD) {
                    Copies.deltaWord(bytes, literal, to, distance);
                } else {
                    Copies.deltas(bytes, literal, to, count, distance, end);
                }
                literal += count;
                to += count;
                int isNew = ~command >> 31;
                distance ^= (distance ^ (char) Words.load(bytes, nextNear)) & isNew;
                nextNear += isNew & Short.BYTES;
                int length = command >> 3 & 15;
                if (distance >= WORD) {
                    Copies.twoWords(bytes, to - distance, to);
                } else {
                    Copies.match(bytes, to, length, distance, end);
                }
                to += length;
            } else if (command > 2) {
                int from = (int) Words.load(bytes, nextFar);
                nextFar += Integer.BYTES;
                distance = to - from;
                if (distance >= WORD) {
                    Copies.twoWords(bytes, from, to);
                    Copies.twoWords(bytes, from + 16, to + 16);
                } else {
                    Copies.match(bytes, to, command + 5, distance, end);
                }
                to += command + 5;
            } else if (command == 0) {
                int count = 64 + extraLength(lengths);
                appendLiterals(bytes, delta, literal, to, count, distance, end);
                literal += count;
                to += count;
            } else {
                int length = extraLength(lengths);
                if (command == 1) {
                    length += 91;
                    distance = (char) Words.load(bytes, nextNear);
                    nextNear += Short.BYTES;
                } else {
                    length += 29;
                    distance = to - (int) Words.load(bytes, nextFar);
                    nextFar += Integer.BYTES;
                }
                Copies.match(bytes, to, length, distance, end);
                to += length;
            }
        }
        require(to <= end && nextFar == far.end(), "the commands of a Mermaid chunk do not match its lists");
        near.take(nextNear - near.start());
        literals.take(literal - literals.start());
        appendLiterals(bytes, delta, literals.take(end - to), to, end - to, distance, end);
        lastDistance = distance;
    }

    private static void appendLiterals(byte[] bytes, boolean delta, int from, int to, int n, int distance, int end) {
        if (delta) {
            Copies.deltas(bytes, from, to, n, distance, end);
        } else {
            Copies.literals(bytes, from, to, n, end);
        }
    }

    private static int extraLength(Region lengths) {
        int length = lengths.u8();
        return length <= 251 ? length : length + 4 * lengths.le16();
    }
}
