package dev.pakfs.codec.oodle;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

record LeviathanWriter(int mode, int scale, boolean commandQueues, MultiArrayWriter bundles) implements ChunkWriter {
    private static final List<Integer> QUEUES_BY_MODE = List.of(1, 1, 2, 4, 16, 16);

    @Override
    public int codec() {
        return 12;
    }

    @Override
    public byte[] write(ExpectedOutput window, int start, int end) {
        var tail = new ExtraBitsWriter(scale, 7);
        List<StreamFields> literals = queues(QUEUES_BY_MODE.get(mode));
        List<StreamFields> commands = queues(commandQueues ? 8 : 1);
        List<Integer> lengths = new ArrayList<>();
        int longCounts = 0;
        while (end - window.position() > 16) {
            StreamFields queue = commands.get(window.position() % commands.size());
            int count = Math.min(ExtraBitsWriter.rollCount(window), end - window.position() - 2);
            addLiterals(window, literals, count, tail.lastDistance());
            int slot = tail.rollSlot(window);
            int length = Math.min(ExtraBitsWriter.rollLength(window), end - window.position());
            window.match(tail.lastDistance(), length);
            queue.u8(slot << 5 | Math.min(3, count) << 3 | Math.min(7, length - 2));
            if (count >= 3) {
                lengths.add(longCounts++, count);
            }
            if (length >= 9) {
                lengths.add(longCounts, length - 6);
            }
        }
        addLiterals(window, literals, end - window.position(), tail.lastDistance());
        byte[] marker = commandQueues ? StreamFields.of(0x83) : StreamFields.of();
        return StreamFields.join(tail.arrays(lengths), coded(literals), marker, coded(commands), tail.tail());
    }

    private void addLiterals(ExpectedOutput window, List<StreamFields> queues, int count, int distance) {
        for (int i = 0; i < count; i++) {
            int queue = switch (mode) {
                case 2 -> i == 0 ? 1 : 0;
                case 4 -> window.back(1) / 16;
                default -> window.position() % queues.size();
            };
            window.literals(queues.get(queue), 1, mode != 1 && mode != 4, distance);
        }
    }

    private static List<StreamFields> queues(int count) {
        return Stream.generate(StreamFields::new).limit(count).toList();
    }

    private byte[] coded(List<StreamFields> queues) {
        byte[][] contents = queues.stream().map(StreamFields::toArray).toArray(byte[][]::new);
        return contents.length == 1 ? ArrayWriter.packed(contents[0]) : bundles.write(contents);
    }
}
