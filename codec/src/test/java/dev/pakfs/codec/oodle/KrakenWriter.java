package dev.pakfs.codec.oodle;

import java.util.ArrayList;
import java.util.List;

record KrakenWriter(int mode, int scale) implements ChunkWriter {
    @Override
    public int codec() {
        return 6;
    }

    @Override
    public byte[] write(ExpectedOutput window, int start, int end) {
        var tail = new ExtraBitsWriter(scale, 3);
        var literals = new StreamFields();
        var commands = new StreamFields();
        List<Integer> lengths = new ArrayList<>();
        while (end - window.position() > 16) {
            int count = Math.min(ExtraBitsWriter.rollCount(window), end - window.position() - 2);
            window.literals(literals, count, mode == 0, tail.lastDistance());
            int slot = tail.rollSlot(window);
            int length = Math.min(ExtraBitsWriter.rollLength(window), end - window.position());
            window.match(tail.lastDistance(), length);
            commands.u8(slot << 6 | Math.min(15, length - 2) << 2 | Math.min(3, count));
            if (count >= 3) {
                lengths.add(count);
            }
            if (length >= 17) {
                lengths.add(length - 14);
            }
        }
        window.literals(literals, end - window.position(), mode == 0, tail.lastDistance());
        return StreamFields.join(
                ArrayWriter.packed(literals.toArray()),
                ArrayWriter.packed(commands.toArray()),
                tail.arrays(lengths),
                tail.tail());
    }
}
