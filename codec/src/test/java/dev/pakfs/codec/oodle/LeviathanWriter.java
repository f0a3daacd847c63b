package dev.pakfs.codec.oodle;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

record LeviathanWriter(int mode, int scale, boolean commandQueues, BundleWriter bundles) implements ChunkWriter {
    private static final List<Integer> QUEUES_BY_MODE = List.of(1, 1, 2, 4, 16, 16);

    @Override
    public int codec() {
        return 12;
    }

    @Override
    public byte[] write(Window window, int start, int end) {
        var tail = new TailWriter(scale, 7);
        List<Bytes> literals = queues(QUEUES_BY_MODE.get(mode));
        List<Bytes> commands = queues(commandQueues ? 8 : 1);
        List<Integer> lengths = new ArrayList<>();
        int longCounts = 0;
        while (end - window.position() > 16) {
            Bytes queue = commands.get(window.position() % commands.size());
            int count = Math.min(TailWriter.rollCount(window), end - window.position() - 2);
            addLiterals(window, literals, count, tail.lastDistance());
            int slot = tail.rollSlot(window);
            int length = Math.min(TailWriter.rollLength(window), end - window.position());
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
        byte[] marker = commandQueues ? Bytes.of(0x83) : Bytes.of();
        return Bytes.join(tail.arrays(lengths), coded(literals), marker, coded(commands), tail.tail());
    }

    private void addLiterals(Window window, List<Bytes> queues, int count, int distance) {
        for (int i = 0; i < count; i++) {
            int queue = switch (mode) {
                case 2 -> i == 0 ? 1 : 0;
                case 4 -> window.back(1) / 16;
                default -> window.position() % queues.size();
            };
            window.literals(queues.get(queue), 1, mode != 1 && mode != 4, distance);
        }
    }

    private static List<Bytes> queues(int count) {
        return Stream.generate(Bytes::new).limit(count).toList();
    }

    private byte[] coded(List<Bytes> queues) {
        byte[][] contents = queues.stream().map(Bytes::toArray).toArray(byte[][]::new);
        return contents.length == 1 ? ArrayWriter.packed(contents[0]) : bundles.write(contents);
    }
}
