package dev.pakfs.bench.oodle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The distinct compressed blocks of a full 64 KiB in the engine's unencrypted Oodle containers. */
final class EngineBlocks {
    private static final String CONTAINER = "IoStore/Tagged/Oodle/CUE4ParseFixtures-Minimal-Oodle-Windows";
    private static final int SIZE = 65_536;

    private EngineBlocks() {}

    static List<Block> read(Path fixtures) throws IOException {
        Set<Block> blocks = new LinkedHashSet<>();
        for (String engine : List.of("UE5_8", "UE6_0")) {
            Path folder = fixtures.resolve(engine);
            byte[] data = Files.readAllBytes(folder.resolve(CONTAINER + ".ucas"));
            ByteBuffer toc = ByteBuffer.wrap(Files.readAllBytes(folder.resolve(CONTAINER + ".utoc")))
                    .order(ByteOrder.LITTLE_ENDIAN);
            // The block table follows the header, the chunks, the hash seeds and the overflow slots.
            int entry = 144 + 22 * toc.getInt(24) + 4 * toc.getInt(84) + 4 * toc.getInt(96);
            for (int left = toc.getInt(28); left > 0; left--, entry += 12) {
                if (toc.get(entry + 11) != 0 && (toc.getInt(entry + 8) & 0xFFFFFF) == SIZE) {
                    blocks.add(Block.of(data, toc.getInt(entry), toc.getInt(entry + 4) >>> 8, SIZE));
                }
            }
        }
        return List.copyOf(blocks);
    }
}
