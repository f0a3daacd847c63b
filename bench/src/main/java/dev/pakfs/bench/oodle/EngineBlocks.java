package dev.pakfs.bench.oodle;

import dev.pakfs.codec.Decompressor;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The distinct compressed blocks of the engine's unencrypted Oodle containers. */
public final class EngineBlocks {
    private static final int FULL = 65_536;

    private EngineBlocks() {}

    /** Maps each block's stored bytes to its plain bytes, by recording the decoder's calls. */
    public static Map<ByteBuffer, byte[]> all(Path fixtures) throws IOException {
        Map<ByteBuffer, byte[]> blocks = new LinkedHashMap<>();
        var oodle = new OodleDecompressor();
        Decompressor recorder = (stored, plain) -> {
            byte[] copy = new byte[stored.remaining()];
            stored.get(stored.position(), copy);
            ByteBuffer written = plain.duplicate();
            oodle.decompress(stored, plain);
            blocks.put(
                    ByteBuffer.wrap(copy),
                    ByteBuffer.allocate(written.remaining()).put(written).array());
        };
        var options = new BuildOptions(KeyRing.EMPTY, 0, false, List.of(), false, () -> recorder, line -> {});
        for (String engine : List.of("UE5_8", "UE6_0")) {
            Source source = Source.of(fixtures.resolve(engine).resolve("IoStore/Tagged/Oodle"));
            try (Build build = Build.openReadable(List.of(source), options)) {
                for (int file : build.tree().sortedFiles()) {
                    build.tree().entry(file).verify();
                }
            }
        }
        return blocks;
    }

    /** The blocks that decode to a full 64 KiB. */
    static List<CompressedBlock> read(Path fixtures) throws IOException {
        return all(fixtures).entrySet().stream()
                .filter(block -> block.getValue().length == FULL)
                .map(block -> CompressedBlock.of(
                        block.getKey().array(), 0, block.getKey().limit(), FULL))
                .toList();
    }
}
