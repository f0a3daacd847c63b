package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;
import static dev.pakfs.codec.oodle.OodleChecks.unsupported;

import org.jspecify.annotations.Nullable;

/** Takes the body of a quantum apart into chunks, and hands the compressed ones to their codec. */
final class QuantumDecoder {
    static final int SIZE = 131_072;

    private static final int RAW_PREFIX = 8;

    private final DecodeBuffer buffer;
    private final ArrayDecoder arrays;
    private final Region body;
    private final Region payload;

    /** The decoders by codec id. They are created lazily, because most builds use only one. */
    private final @Nullable ChunkDecoder[] codecs = new ChunkDecoder[128];

    QuantumDecoder(DecodeBuffer buffer) {
        this.buffer = buffer;
        arrays = new ArrayDecoder(buffer);
        body = new Region(buffer);
        payload = new Region(buffer);
    }

    /** The codec that a block header names. */
    ChunkDecoder codec(int id) {
        ChunkDecoder codec = codecs[id];
        if (codec == null) {
            codec = make(id);
            codecs[id] = codec;
        }
        return codec;
    }

    private ChunkDecoder make(int id) {
        return switch (id) {
            case 6 -> new Kraken(buffer, arrays);
            case 10 -> new Mermaid(buffer, arrays);
            case 12 -> new Leviathan(buffer, arrays);
            case 5 -> throw unsupported("LZNA");
            case 11 -> throw unsupported("BitKnit");
            default -> throw unsupported((id < 10 ? "legacy Oodle codec " : "unknown codec ") + id);
        };
    }

    /** Decodes the buffer's input into its window. */
    void decode(ChunkDecoder codec, int bodySize, int to, int end) {
        body.set(buffer.input(), bodySize);
        for (; to < end; to += SIZE) {
            buffer.startChunk();
            decodeChunk(codec, to, Math.min(SIZE, end - to));
        }
        require(body.isEmpty(), "a quantum goes on after its last chunk");
    }

    private void decodeChunk(ChunkDecoder codec, int to, int size) {
        if (!body.isFlagged()) {
            require(arrays.readTo(body, size, to) == size, "an array is too short for its chunk");
            return;
        }
        int header = body.be24();
        int mode = header >> 19 & 15;
        body.split(header & 0x7FFFF, payload);
        if (payload.size() >= size) {
            require(payload.size() == size && mode == 0, "a compressed chunk is no smaller than its output");
            payload.moveTo(to, size);
        } else {
            // A stream starts with a few uncompressed bytes, for the first distance to refer to.
            int rawPrefix = to == 0 ? RAW_PREFIX : 0;
            payload.moveTo(to, rawPrefix);
            codec.decode(payload, mode, to, to + rawPrefix, to + size);
        }
    }
}
