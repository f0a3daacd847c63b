package dev.pakfs.tests.fuzz;

import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.InMemoryStorage;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.OpenContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A sound IoStore container in memory, of which one chunk holds whatever it is given. */
final class SingleChunkContainer {
    private static final int HEADER_BYTES = 144;
    private static final int RANGE_BYTES = 10;

    private final byte[] toc;
    private final byte[] data;
    private final int lengthAt;

    /** {@code rest} adds the other chunks. */
    SingleChunkContainer(Path folder, ChunkId id, String path, UnaryOperator<Sample> rest) throws IOException {
        // As the first chunk, it starts the data.
        rest.apply(Sample.at(folder, "a.utoc").chunk(id, path, Content.of(new byte[FuzzTarget.MAX_INPUT])))
                .write();
        toc = Files.readAllBytes(folder.resolve("a.utoc"));
        data = Files.readAllBytes(folder.resolve("a.ucas"));
        int slot = 0;
        while (!ChunkId.at(toc, HEADER_BYTES + slot * ChunkId.BYTES).equals(id)) {
            slot++;
        }
        lengthAt = HEADER_BYTES + ByteReader.i32(toc, 24) * ChunkId.BYTES + slot * RANGE_BYTES + 6;
    }

    /** Good until the next call. */
    IoStore holding(byte[] chunk, OpenContext context) throws PakfsException {
        int length = Math.min(chunk.length, FuzzTarget.MAX_INPUT);
        ByteBuffer.wrap(toc).putInt(lengthAt, length);
        System.arraycopy(chunk, 0, data, 0, length);
        return IoStore.open(new InMemoryStorage("a.utoc", toc), suffix -> new InMemoryStorage("a.ucas", data), context);
    }

    /** The small chunks of the engine's containers that a test picks. */
    static List<byte[]> chunksIn(Path fixtures, Predicate<Entry> wanted) throws IOException {
        List<byte[]> chunks = new ArrayList<>();
        for (Path toc : FuzzTarget.filesIn(fixtures, "Uncompressed-Windows.utoc")) {
            try (Build build =
                    Build.openReadable(List.of(Source.of(toc)), BuildOptions.of(KeyRing.EMPTY, warning -> {}))) {
                Layer layer = build.tree().layers().get(0);
                for (int index = 0; index < layer.container().names().size(); index++) {
                    var entry = new Entry(layer, index);
                    if (wanted.test(entry)) {
                        try (Content content = entry.open()) {
                            chunks.add(content.bytes(0, (int) Math.min(content.size(), FuzzTarget.MAX_INPUT / 4)));
                        }
                    }
                }
            }
        }
        return chunks;
    }
}
