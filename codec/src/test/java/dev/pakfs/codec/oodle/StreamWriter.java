package dev.pakfs.codec.oodle;

import java.util.Arrays;

/** Frames blocks, and keeps what they decode to. */
final class StreamWriter {
    static final int BLOCK = 262_144;
    static final int CHUNK = 131_072;
    static final int KRAKEN = 6;

    private final StreamFields stream = new StreamFields();
    private final ExpectedOutput window = new ExpectedOutput(1);
    private boolean restart = true;
    private boolean checksum;

    /** A stream of any size from one writer. */
    static SampleStream of(ChunkWriter writer, int size) {
        var stream = new StreamWriter();
        for (int left = size; left > 0; left -= BLOCK) {
            stream.compressed(writer, Math.min(BLOCK, left));
        }
        return stream.finish();
    }

    /** Only an array that saves space can be a chunk, so this one goes into a concatenation with a run of zeros. */
    static SampleStream holding(byte[] array, byte[] content) {
        int size = content.length + 2000;
        byte[] chunk = ArrayWriter.concatenation(size, array, ArrayWriter.fill(0, 2000));
        return new SampleStream(
                new StreamWriter().quantum(KRAKEN, chunk).stream.toArray(), Arrays.copyOf(content, size));
    }

    static byte[] chunk(int mode, byte[] payload) {
        return new StreamFields()
                .big(3, 1 << 23 | mode << 19 | payload.length)
                .add(payload)
                .toArray();
    }

    ExpectedOutput window() {
        return window;
    }

    StreamWriter restart() {
        restart = true;
        window.restart();
        return this;
    }

    StreamWriter withChecksums() {
        checksum = true;
        return this;
    }

    StreamWriter stored(int codec, int size) {
        header(0x40, codec).add(window.noise(size));
        return this;
    }

    StreamWriter fill(int value, int size) {
        header(0, KRAKEN).big(3, 0x7FFFF).u8(value);
        window.add(value);
        window.match(1, size - 1);
        return this;
    }

    /** The caller adds the body's output to the window. */
    StreamWriter quantum(int codec, byte[]... body) {
        header(0, codec).big(3, StreamFields.join(body).length - 1);
        if (checksum) {
            stream.big(3, 0xC0FFEE);
        }
        stream.add(StreamFields.join(body));
        return this;
    }

    StreamWriter compressed(ChunkWriter writer, int size) {
        byte[] first = compressedChunk(writer, Math.min(CHUNK, size));
        return quantum(writer.codec(), first, size > CHUNK ? compressedChunk(writer, size - CHUNK) : StreamFields.of());
    }

    byte[] compressedChunk(ChunkWriter writer, int size) {
        int start = window.position();
        byte[] seed = window.noise(window.history() == 0 ? 8 : 0);
        return chunk(writer.mode(), StreamFields.join(seed, writer.write(window, start, start + size)));
    }

    SampleStream finish() {
        return new SampleStream(stream.toArray(), window.toArray());
    }

    private StreamFields header(int flags, int codec) {
        stream.u8(0x0C | flags | (restart ? 0x80 : 0)).u8(codec | (checksum ? 0x80 : 0));
        restart = false;
        return stream;
    }
}
