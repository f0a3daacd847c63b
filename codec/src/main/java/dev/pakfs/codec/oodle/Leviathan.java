package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.LzCopies.WORD;
import static dev.pakfs.codec.oodle.OodleChecks.require;

/** Leviathan chunks. A batch of commands is resolved first and copied second, so that each loop fits the registers. */
final class Leviathan implements ChunkDecoder {
    private final ArrayDecoder arrays;
    private final Distances distances;
    private final ExtraBits extraBits;
    private final Region lengths;
    private final LeviathanLiterals literals;
    private final LeviathanCommands commands;

    Leviathan(DecodeBuffer buffer, ArrayDecoder arrays) {
        this.arrays = arrays;
        distances = new Distances(buffer, arrays);
        extraBits = new ExtraBits(buffer);
        lengths = new Region(buffer);
        literals = new LeviathanLiterals(buffer, arrays);
        commands = new LeviathanCommands(buffer, arrays);
    }

    @Override
    public void decode(Region payload, int mode, int start, int to, int end) {
        int size = end - start;
        distances.readCodes(payload, size / 3);
        arrays.read(payload, size / 5, lengths);
        literals.read(payload, mode, size);
        commands.read(payload, size);
        extraBits.read(payload, distances, lengths);

        byte[] bytes = payload.bytes();
        commands.start(distances, lengths);
        while (commands.hasMore()) {
            int filled = commands.resolve(bytes, to, end);
            to = copy(bytes, mode, commands.batch(), filled, to);
        }
        literals.append(bytes, to, end - to, commands.lastDistance());
        require(
                literals.areUsedUp() && commands.haveUsedUp(distances),
                "the commands of a Leviathan chunk do not match its lists");
    }

    /** The common modes have a loop each, since one loop for all of them spills registers. */
    private int copy(byte[] bytes, int mode, int[] batch, int size, int to) {
        return switch (mode) {
            case LeviathanLiterals.PLAIN -> copyPlain(bytes, batch, size, to);
            case LeviathanLiterals.BY_PREVIOUS_BYTE -> copyByPreviousByte(bytes, batch, size, to);
            default -> copyDeltas(bytes, batch, size, to);
        };
    }

    private int copyPlain(byte[] bytes, int[] batch, int size, int to) {
        for (int i = 0; i < size; i += 3) {
            to = literals.appendPlain(bytes, to, batch[i + 1]);
            to = match(bytes, to, batch[i + 2], batch[i + 3]);
        }
        return to;
    }

    private int copyByPreviousByte(byte[] bytes, int[] batch, int size, int to) {
        for (int i = 0; i < size; i += 3) {
            to = literals.appendByPreviousByte(bytes, to, batch[i + 1]);
            to = match(bytes, to, batch[i + 2], batch[i + 3]);
        }
        return to;
    }

    private int copyDeltas(byte[] bytes, int[] batch, int size, int to) {
        for (int i = 0; i < size; i += 3) {
            to = literals.appendDeltas(bytes, to, batch[i + 1], batch[i]);
            to = match(bytes, to, batch[i + 2], batch[i + 3]);
        }
        return to;
    }

    private static int match(byte[] bytes, int to, int length, int distance) {
        if (length <= 2 * WORD) {
            LzCopies.shortMatch(bytes, to, length, distance);
        } else {
            LzCopies.longMatch(bytes, to, length, distance);
        }
        return to + length;
    }
}
