package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/**
 * Mermaid and Selkie chunks, which are made in halves of 64 KiB. A match repeats the last distance, takes a near one of
 * 16 bits, or starts at a far offset before its half.
 */
final class Mermaid implements ChunkDecoder {
    private static final int HALF = 65_536;
    private static final int FIRST_SHORT_COMMAND = 24;
    private static final int LONG_LITERALS = 0;
    private static final int LONG_NEAR = 1;
    private static final int LONG_FAR = 2;

    /** An extra length above this has two more bytes. */
    private static final int ONE_BYTE_EXTRA = 251;

    private static final int SPLIT_NEAR = 0xFFFF;
    private static final int EXTENDED_COUNT = 0xFFF;
    private static final int EXTENDED_OFFSET = 0xC00000;

    private final DecodeBuffer buffer;
    private final ArrayDecoder arrays;
    private final Region literals;
    private final Region commands;
    private final Region firstCommands;
    private final Region near;
    private final Region high;
    private final Region low;
    private final Region firstFar;
    private final Region secondFar;

    // The cursors of the output and of each list.
    private int to;
    private int nextCommand;
    private int nextLiteral;
    private int nextNear;
    private int nextFar;
    private int nextLength;
    private int lastDistance;

    @SuppressWarnings("UnusedVariable") // Keeping the sum keeps the loads that it comes from.
    private int prefetched;

    Mermaid(DecodeBuffer buffer, ArrayDecoder arrays) {
        this.buffer = buffer;
        this.arrays = arrays;
        literals = new Region(buffer);
        commands = new Region(buffer);
        firstCommands = new Region(buffer);
        near = new Region(buffer);
        high = new Region(buffer);
        low = new Region(buffer);
        firstFar = new Region(buffer);
        secondFar = new Region(buffer);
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

        this.to = to;
        nextLiteral = literals.start();
        nextNear = near.start();
        nextLength = payload.start();
        lastDistance = FIRST_DISTANCE;
        runHalf(firstCommands, firstFar, mode == 0, middle);
        runHalf(commands, secondFar, mode == 0, end);
        require(
                nextLiteral == literals.end() && nextNear == near.end() && nextLength == payload.end(),
                "the commands of a Mermaid chunk do not match its lists");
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
        near.set(buffer.take(size), size);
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
        int to = buffer.take(Integer.BYTES * count);
        sources.set(to, Integer.BYTES * count);
        int from = in.start();
        int sum = 0;
        for (int i = 0; i < count; i++) {
            int word = (int) UnalignedAccess.load(bytes, from);
            int offset = word & 0xFFFFFF;
            from += 3;
            if (offset >= EXTENDED_OFFSET) {
                offset += word >>> 24 << 22;
                from++;
            }
            // Cache misses overlap here, as they could not between commands.
            sum += bytes[half - offset];
            UnalignedAccess.storeInt(bytes, to + Integer.BYTES * i, half - offset);
        }
        prefetched = sum;
        in.take(from - in.start());
    }

    private void runHalf(Region commands, Region far, boolean delta, int end) {
        byte[] bytes = buffer.bytes();
        nextCommand = commands.start();
        nextFar = far.start();
        while (nextCommand < commands.end()) {
            runCommon(bytes, delta, commands.end());
            if (nextCommand < commands.end()) {
                runLong(bytes, delta, bytes[nextCommand++]);
            }
        }
        require(to <= end && nextFar == far.end(), "the commands of a Mermaid chunk do not match its lists");
        appendLiterals(bytes, delta, end - to);
    }

    /** Runs commands up to one that is for {@link #runLong}. */
    private void runCommon(byte[] bytes, boolean delta, int stop) {
        int to = this.to;
        int at = nextCommand;
        int literal = nextLiteral;
        int nextNear = this.nextNear;
        int distance = lastDistance;
        for (; at < stop; at++) {
            int command = bytes[at] & 0xFF;
            if (command >= FIRST_SHORT_COMMAND) {
                LzCopies.fewLiterals(bytes, delta, literal, to, command & 7, distance);
                // The choices in this loop are too random to branch on, so they are masks of all ones or none.
                int offered = (char) UnalignedAccess.load(bytes, nextNear);
                int isNew = (command - 128) >> 31;
                distance ^= (distance ^ offered) & isNew;
                nextNear += isNew & Short.BYTES;
                literal += command & 7;
                to += command & 7;
                LzCopies.shortMatch(bytes, to, command >> 3 & 15, distance);
                to += command >> 3 & 15;
            } else {
                int isLong = (command - LONG_FAR - 1) >> 31;
                int extra = (int) UnalignedAccess.load(bytes, nextLength) & 0xFF & isLong;
                if (command < LONG_FAR || extra > ONE_BYTE_EXTRA) {
                    break;
                }
                nextLength -= isLong;
                // A long far match has 29 bytes and its extra length.
                int length = command + 5 + (22 & isLong) + extra;
                distance = to - takeFar(bytes);
                LzCopies.longMatch(bytes, to, length, distance);
                to += length;
            }
        }
        this.to = to;
        nextCommand = at;
        nextLiteral = literal;
        this.nextNear = nextNear;
        lastDistance = distance;
    }

    /** Runs one of the rare commands, which copy enough bytes to be worth a call. */
    private void runLong(byte[] bytes, boolean delta, int command) {
        int length = extraLength(bytes);
        if (command == LONG_LITERALS) {
            appendLiterals(bytes, delta, 64 + length);
            return;
        }
        if (command == LONG_NEAR) {
            length += 91;
            lastDistance = (char) UnalignedAccess.load(bytes, nextNear);
            nextNear += Short.BYTES;
        } else {
            length += 29;
            lastDistance = to - takeFar(bytes);
        }
        LzCopies.bulkMatch(bytes, to, length, lastDistance);
        to += length;
    }

    private void appendLiterals(byte[] bytes, boolean delta, int count) {
        LzCopies.literals(bytes, delta, nextLiteral, to, count, lastDistance);
        nextLiteral += count;
        to += count;
    }

    private int takeFar(byte[] bytes) {
        int source = (int) UnalignedAccess.load(bytes, nextFar);
        nextFar += Integer.BYTES;
        return source;
    }

    private int extraLength(byte[] bytes) {
        int word = (int) UnalignedAccess.load(bytes, nextLength++);
        int length = word & 0xFF;
        if (length > ONE_BYTE_EXTRA) {
            length += 4 * (char) (word >> 8);
            nextLength += Short.BYTES;
        }
        return length;
    }
}
