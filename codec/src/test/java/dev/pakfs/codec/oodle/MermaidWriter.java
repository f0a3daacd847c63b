package dev.pakfs.codec.oodle;

/** With {@code onlyFar}, each half has so many far offsets that their count needs its extended form. */
record MermaidWriter(int mode, boolean splitNear, boolean onlyFar) implements ChunkWriter {
    private static final int HALF = 65_536;

    @Override
    public int codec() {
        return 10;
    }

    @Override
    public byte[] write(ExpectedOutput window, int start, int end) {
        var chunk = new Chunk(window);
        int middle = Math.min(end, start + HALF);
        var far = new StreamFields();
        int firstFar = chunk.writeHalf(far, start, middle);
        int firstCommands = chunk.commands.size();
        int secondFar = chunk.writeHalf(far, middle, end);

        var payload = new StreamFields()
                .add(ArrayWriter.packed(chunk.literals.toArray()))
                .add(ArrayWriter.packed(chunk.commands.toArray()));
        if (middle < end) {
            payload.little(2, firstCommands);
        }
        byte[] low = chunk.low.toArray();
        byte[] high = chunk.high.toArray();
        if (splitNear) {
            payload.little(2, 0xFFFF).add(ArrayWriter.packed(high)).add(ArrayWriter.packed(low));
        } else {
            payload.little(2, low.length);
            for (int i = 0; i < low.length; i++) {
                payload.u8(low[i]).u8(high[i]);
            }
        }
        payload.little(3, Math.min(4095, firstFar) << 12 | Math.min(4095, secondFar));
        for (int count : new int[] {firstFar, secondFar}) {
            if (count >= 4095) {
                payload.little(2, count);
            }
        }
        return payload.add(far.toArray()).add(chunk.lengths.toArray()).toArray();
    }

    private final class Chunk {
        final ExpectedOutput window;
        final StreamFields literals = new StreamFields();
        final StreamFields commands = new StreamFields();
        final StreamFields low = new StreamFields();
        final StreamFields high = new StreamFields();
        final StreamFields lengths = new StreamFields();
        int distance = 8;

        Chunk(ExpectedOutput window) {
            this.window = window;
        }

        /** Gives the count of far offsets. */
        int writeHalf(StreamFields far, int start, int end) {
            int reach = window.history() - (window.position() - start);
            int farCount = 0;
            while (end - window.position() > 32) {
                int command = rollCommand(end - window.position());
                if (command >= 2 && command < 24) {
                    if (reach == 0) {
                        continue;
                    }
                    takeFar(far, start, 1 + (window.roll(2) == 0 ? window.roll(reach) : window.rollSkewed(reach)));
                    farCount++;
                }
                run(command);
            }
            addLiterals(end - window.position());
            return farCount;
        }

        private int rollCommand(int room) {
            if (onlyFar && window.history() > HALF) {
                return 3 + window.roll(8);
            }
            return room > 1000 && window.roll(12) == 0 ? window.roll(3) : 3 + window.roll(253);
        }

        private void run(int command) {
            commands.u8(command);
            if (command == 0) {
                addLiterals(64 + extraLength());
            } else if (command == 1) {
                takeNear();
                window.match(distance, 91 + extraLength());
            } else if (command < 24) {
                window.match(distance, command == 2 ? 29 + extraLength() : command + 5);
            } else {
                addLiterals(command % 8);
                if (command < 128) {
                    takeNear();
                }
                window.match(distance, command / 8 % 16);
            }
        }

        private void addLiterals(int count) {
            window.literals(literals, count, mode == 0, distance);
        }

        private void takeNear() {
            distance = 1 + window.rollSkewed(Math.min(0xFFFF, window.history()));
            low.u8(distance);
            high.u8(distance >> 8);
        }

        private void takeFar(StreamFields far, int start, int offset) {
            distance = window.position() - start + offset;
            if (offset < 0xC00000) {
                far.little(3, offset);
            } else {
                far.little(3, 0xC00000 | (offset & 0x3FFFFF)).u8((offset >> 22) - 3);
            }
        }

        private int extraLength() {
            int length = window.rollSkewed(900);
            if (length < 252) {
                lengths.u8(length);
            } else {
                lengths.u8(252 + length % 4).little(2, (length - 252) / 4);
            }
            return length;
        }
    }
}
