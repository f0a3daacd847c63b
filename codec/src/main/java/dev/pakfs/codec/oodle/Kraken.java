package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;
import static dev.pakfs.codec.oodle.Checks.unsupported;
import static dev.pakfs.codec.oodle.Copies.WORD;

/** Kraken chunks. A command is a literal count, a match length, and a choice of three recent distances or a new one. */
final class Kraken implements ChunkDecoder {
    private static final int LONG_LITERALS = 3;
    private static final int LONG_MATCH = 17;

    private final ArrayDecoder arrays;
    private final Distances distances;
    private final Tail tail = new Tail();
    private final Region literals;
    private final Region commands;
    private final Region lengths;

    Kraken(Workspace workspace, ArrayDecoder arrays) {
        this.arrays = arrays;
        distances = new Distances(workspace, arrays);
        literals = new Region(workspace);
        commands = new Region(workspace);
        lengths = new Region(workspace);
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
        tail.read(payload, distances);
        run(payload.bytes(), mode == 0, to, end);
    }

    private void run(byte[] bytes, boolean delta, int to, int end) {
        int literal = literals.start();
        int nextLength = lengths.start();
        int nextDistance = distances.start();
        int distance = FIRST_DISTANCE;
        int second = FIRST_DISTANCE;
        int third = FIRST_DISTANCE;
        for (int at = commands.start(), stop = commands.end(); at < stop; at++) {
            int command = bytes[at] & 0xFF;

            int count = command & 3;
            int isLong = (count + 1) >> 2;
            count += bytes[nextLength] & 0xFF & -isLong;
            nextLength += isLong;
            if (count > WORD || distance < WORD) {
                if (count == LONG_LITERALS + Tail.ESCAPE) {
                    count += tail.firstEscape();
                }
                if (delta) {
                    Copies.deltas(bytes, literal, to, count, distance, end);
                } else {
                    Copies.literals(bytes, literal, to, count, end);
                }
            } else if (delta) {
                Copies.deltaWord(bytes, literal, to, distance);
            } else {
                Words.copy(bytes, literal, to);
            }
            literal += count;
            to += count;

            // The slot is too random to branch on. Each mask is all ones if the slot is past that entry.
            int isNew = (191 - command) >> 31;
            int swapFirst = (distance ^ second) & (63 - command) >> 31;
            int swapSecond = (second ^ third) & (127 - command) >> 31;
            int swapThird = (third ^ (int) Words.load(bytes, nextDistance)) & isNew;
            distance ^= swapFirst ^ swapSecond ^ swapThird;
            second ^= swapFirst;
            third ^= swapSecond;
            nextDistance += isNew & Integer.BYTES;

            int length = (command >> 2 & 15) + 2;
            if (length == LONG_MATCH) {
                int more = bytes[nextLength++] & 0xFF;
                length += more == Tail.ESCAPE ? more + tail.firstEscape() : more;
                Copies.match(bytes, to, length, distance, end);
            } else if (distance < WORD) {
                Copies.match(bytes, to, length, distance, end);
            } else {
                Copies.twoWords(bytes, to - distance, to);
            }
            to += length;
        }
        require(
                to <= end
                        && literals.end() - literal == end - to
                        && nextLength == lengths.end()
                        && nextDistance == distances.end()
                        && tail.isUsedUp(),
                "the commands of a Kraken chunk do not match its lists");
        if (delta) {
            Copies.deltas(bytes, literal, to, end - to, distance, end);
        } else {
            Copies.literals(bytes, literal, to, end - to, end);
        }
    }
}
