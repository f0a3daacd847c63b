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
    private final Tail tail;
    private final Region literals;
    private final Region commands;
    private final Region lengths;

    // Where the command loop has got to.
    private int to;
    private int nextCommand;
    private int nextLiteral;
    private int nextLength;
    private int nextDistance;
    private int first;
    private int second;
    private int third;

    Kraken(Workspace workspace, ArrayDecoder arrays) {
        this.arrays = arrays;
        distances = new Distances(workspace, arrays);
        tail = new Tail(workspace);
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
        tail.read(payload, distances, lengths);

        this.to = to;
        nextCommand = commands.start();
        nextLiteral = literals.start();
        nextLength = lengths.start();
        nextDistance = distances.start();
        first = second = third = FIRST_DISTANCE;
        finish(payload.bytes(), mode == 0, end);
    }

    private void finish(byte[] bytes, boolean delta, int end) {
        while (nextCommand < commands.end()) {
            int length = run(bytes, delta, commands.end());
            Copies.match(bytes, to, length, first);
            to += length;
        }
        require(
                to <= end
                        && literals.end() - nextLiteral == end - to
                        && nextLength == lengths.end()
                        && nextDistance == distances.end(),
                "the commands of a Kraken chunk do not match its lists");
        Copies.literals(bytes, delta, nextLiteral, to, end - to, first);
    }

    /** Runs commands up to one whose match needs {@link Copies#match}, and gives the length that is left to copy. */
    private int run(byte[] bytes, boolean delta, int stop) {
        int to = this.to;
        int at = nextCommand;
        int literal = nextLiteral;
        int first = this.first;
        int second = this.second;
        int third = this.third;
        int nextDistance = this.nextDistance;
        int left = 0;
        do {
            int command = (int) Words.load(bytes, at++) & 0xFF;

            int count = command & 3;
            if (count == LONG_LITERALS) {
                count += Tail.length(bytes, nextLength);
                nextLength += Integer.BYTES;
                Copies.literals(bytes, delta, literal, to, count, first);
            } else {
                Copies.fewLiterals(bytes, delta, literal, to, count, first);
            }
            literal += count;
            to += count;

            // The slot is too random to branch on. Each mask is all ones if the slot is past that entry.
            int isNew = (191 - command) >> 31;
            int swapThird = (third ^ (int) Words.load(bytes, nextDistance)) & isNew;
            nextDistance += isNew & Integer.BYTES;
            int swapSecond = (second ^ third) & (byte) command >> 31;
            int swapFirst = (first ^ second) & (63 - command) >> 31;
            first ^= swapFirst ^ swapSecond ^ swapThird;
            second ^= swapFirst;
            third ^= swapSecond;

            int length = (command >> 2 & 15) + 2;
            if (length == LONG_MATCH) {
                length += Tail.length(bytes, nextLength);
                nextLength += Integer.BYTES;
                if (length > Copies.BULK || first < WORD) {
                    left = length;
                    break;
                }
                Copies.words(bytes, to - first, to, length);
            } else if (first < WORD) {
                left = length;
                break;
            } else {
                Copies.twoWords(bytes, to - first, to);
            }
            to += length;
        } while (at - stop < 0);
        this.to = to;
        nextCommand = at;
        nextLiteral = literal;
        this.first = first;
        this.second = second;
        this.third = third;
        this.nextDistance = nextDistance;
        return left;
    }
}
