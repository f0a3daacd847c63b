package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;
import static dev.pakfs.codec.oodle.OodleChecks.unsupported;

import org.jspecify.annotations.Nullable;

/** Takes the body of a quantum apart into chunks, and hands the compressed ones to their codec. */
final class QuantumDecoder {
    static final int SIZE = 131_072;

    private static final int SEED = 8;

    private final DecodeBuffer workspace;
    private final ArrayDecoder arrays;
    private final Region body;
    private final Region payload;

    /** By id, each made when it is first met: most builds use one codec, and need not load the others. */
    private final @Nullable ChunkDecoder[] codecs = new ChunkDecoder[128];

    QuantumDecoder(DecodeBuffer workspace) {
        this.workspace = workspace;
        arrays = new ArrayDecoder(workspace);
        body = new Region(workspace);
        payload = new Region(workspace);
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
            case 6 -> new Kraken(workspace, arrays);
            case 10 -> new Mermaid(workspace, arrays);
            case 12 -> new Leviathan(workspace, arrays);
            case 5 -> throw unsupported("LZNA");
            case 11 -> throw unsupported("BitKnit");
            default -> throw unsupported((id < 10 ? "legacy Oodle codec " : "unknown codec ") + id);
        };
    }

    /** Decodes the workspace's input into its window. */
    void decode(ChunkDecoder codec, int bodySize, int to, int end) {
        body.set(workspace.input(), bodySize);
        for (; to < end; to += SIZE) {
            workspace.startChunk();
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
            // A window opens with a few bytes as they are, for the first distance to refer to.
            int seed = to == 0 ? SEED : 0;
            payload.moveTo(to, seed);
            codec.decode(payload, mode, to, to + seed, to + size);
        }
    }
}
