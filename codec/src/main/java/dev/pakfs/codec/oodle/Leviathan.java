package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.Checks.require;
import static dev.pakfs.codec.oodle.Copies.WORD;

/** Leviathan chunks. A batch of commands is resolved first and copied second, so that each loop fits the registers. */
final class Leviathan implements ChunkDecoder {
    private final ArrayDecoder arrays;
    private final Distances distances;
    private final Tail tail;
    private final Region lengths;
    private final LeviathanLiterals literals;
    private final LeviathanCommands commands;
    private int lastDistance;

    Leviathan(Workspace workspace, ArrayDecoder arrays) {
        this.arrays = arrays;
        distances = new Distances(workspace, arrays);
        tail = new Tail(workspace);
        lengths = new Region(workspace);
        literals = new LeviathanLiterals(workspace, arrays);
        commands = new LeviathanCommands(workspace, arrays);
    }

    @Override
    public void decode(Region payload, int mode, int start, int to, int end) {
        int size = end - start;
        distances.readCodes(payload, size / 3);
        arrays.read(payload, size / 5, lengths);
        literals.read(payload, mode, size);
        commands.read(payload, size);
        tail.read(payload, distances, lengths);

        byte[] bytes = payload.bytes();
        commands.start(distances, lengths);
        lastDistance = FIRST_DISTANCE;
        while (commands.remain()) {
            to = copy(bytes, commands.batch(), commands.resolve(bytes, to, end), to);
        }
        literals.append(bytes, to, end - to, lastDistance);
        require(
                literals.areUsedUp() && commands.haveUsedUp(distances),
                "the commands of a Leviathan chunk do not match its lists");
    }

    private int copy(byte[] bytes, int[] batch, int size, int to) {
        int distance = lastDistance;
        for (int i = 0; i < size; i += 3) {
            int count = batch[i];
            literals.append(bytes, to, count, distance);
            to += count;
            int length = batch[i + 1];
            distance = batch[i + 2];
            if (length <= 2 * WORD) {
                Copies.shortMatch(bytes, to, length, distance);
            } else {
                Copies.longMatch(bytes, to, length, distance);
            }
            to += length;
        }
        lastDistance = distance;
        return to;
    }
}
