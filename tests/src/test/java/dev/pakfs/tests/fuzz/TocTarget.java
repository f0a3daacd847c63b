package dev.pakfs.tests.fuzz;

import dev.pakfs.asset.graph.NameRecovery;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.SpreadIoStore;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.InMemoryStorage;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.KeyGuid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A {@code .utoc}, then the bytes of all its partitions, then their length in two bytes. */
final class TocTarget extends ContainerTarget {
    private static final int MAX_PARTITIONS = 8;

    TocTarget(Path folder) {
        super(folder);
    }

    @Override
    List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (int version = 1; version <= TocVersion.NEWEST; version++) {
            var layout = IoStoreWriter.Layout.of(version);
            CipherMode cipher = version == TocVersion.NEWEST ? CipherMode.CTR : CipherMode.ECB;
            seeds.add(joined(sample("a.utoc").layout(layout).write()));
            seeds.add(joined(sample("a.utoc").layout(layout).codec(Codec.ZLIB).write()));
            seeds.add(joined(sample("a.utoc")
                    .layout(layout)
                    .with(options -> options.withKey(cipher, Sample.KEY, KeyGuid.DEFAULT))
                    .write()));
        }
        seeds.add(joined(sample("b.utoc")
                .layout(new IoStoreWriter.Layout(new TocVersion(8), 256, false))
                .write()));
        return seeds;
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Path toc : filesIn(fixtures, ".utoc")) {
            seeds.add(joined(toc));
        }
        return seeds;
    }

    private static byte[] joined(Path toc) throws IOException {
        byte[] data = Files.readAllBytes(Path.of(toc.toString().replace(".utoc", ".ucas")));
        int kept = Math.min(data.length, 4096);
        return new ByteWriter()
                .bytes(Files.readAllBytes(toc))
                .bytes(data, 0, kept)
                .littleEndian(kept, 2)
                .toArray();
    }

    @Override
    void use(byte[] input) throws PakfsException {
        int end = Math.max(0, input.length - 2);
        int split = end == 0 ? 0 : Math.max(0, end - ((input[end] & 0xFF) | (input[end + 1] & 0xFF) << 8));
        byte[] data = Arrays.copyOfRange(input, split, end);
        var toc = new InMemoryStorage("a.utoc", Arrays.copyOf(input, split));
        try (IoStore store = IoStore.open(toc, suffix -> new InMemoryStorage("a" + suffix, data), context())) {
            NameRecovery.run(treeOf(store), "G");
            explore(store);
            var chunks = new StoredChunks(toc);
            chunks.extents();
            int count = Math.min(chunks.partitionCount(), MAX_PARTITIONS);
            SpreadIoStore laid = SpreadIoStore.of(
                    toc, Collections.nCopies(count, new InMemoryStorage("a.ucas", data)), List.of(), WINDOW);
            List<String> suffixes = IntStream.range(0, count)
                    .mapToObj(ContainerFiles::partitionSuffix)
                    .toList();
            try (IoStore spread =
                    IoStore.open(laid.toc(), suffix -> laid.partitions().get(suffixes.indexOf(suffix)), context())) {
                compare(store, spread);
            }
            store.containerHeader();
        }
    }
}
