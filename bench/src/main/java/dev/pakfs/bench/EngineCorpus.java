package dev.pakfs.bench;

import static java.util.Objects.requireNonNull;

import dev.pakfs.bench.oodle.EngineBlocks;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A corpus made of the engine's own Oodle blocks, repeated. We have no Oodle encoder, so each block is packed by
 * looking up the bytes that the engine stored for it.
 */
final class EngineCorpus implements Corpus.Filler {
    private final Map<ByteBuffer, byte[]> storedByPlain = new HashMap<>();
    private final List<byte[]> small = new ArrayList<>();
    private final List<byte[]> full = new ArrayList<>();
    private final Random random = new Random(1);

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
    EngineCorpus(Path fixtures) throws IOException {
        EngineBlocks.all(fixtures).forEach((stored, plain) -> {
            storedByPlain.put(ByteBuffer.wrap(plain), stored.array());
            if (plain.length == Corpus.BLOCK) {
                full.add(plain);
            } else if (plain.length >= 1 << 10 && plain.length <= 60 << 10) {
                small.add(plain);
            }
        });
    }

    Compressor compressor() {
        return new Compressor(Codec.OODLE, plain -> requireNonNull(storedByPlain.get(ByteBuffer.wrap(plain))));
    }

    @Override
    public byte[] smallFile() {
        return small.get(random.nextInt(small.size()));
    }

    @Override
    public byte[] block() {
        return full.get(random.nextInt(full.size()));
    }
}
