package dev.pakfs.tests.fuzz;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.media.ExportMedia;
import dev.pakfs.asset.media.MediaFile;
import dev.pakfs.asset.media.PackageMedia;
import dev.pakfs.asset.pixel.PixelFormat;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.samples.SampleMedia;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A package with a texture or a sound, and the files that are made of it. */
final class MediaTarget extends FuzzTarget {
    private static final String NAME = "/Game/Rock";

    /** A virtual texture may be huge and have no tiles. Such a picture is slow to make, and reaches no more code. */
    private static final long MAX_PIXELS = 1 << 18;

    private final SingleChunkContainer container;

    MediaTarget(Path folder) throws IOException {
        super(folder);
        String path = SamplePackage.path(NAME);
        container = new SingleChunkContainer(folder, ChunkTypes.UE5.idOf(path), path, store -> store);
    }

    @Override
    List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        var random = new Random(1);
        for (PixelFormat format : PixelFormat.values()) {
            boolean ue5 = seeds.size() % 2 == 0;
            byte[] pixels = new byte[(int) format.storedSize(13, 7) * 2];
            random.nextBytes(pixels);
            NameMapBuilder names = SampleMedia.newNames();
            byte[] tail = SampleMedia.texture(names, ue5, format.name(), 13, 7, 2, pixels);
            seeds.add(SampleMedia.legacyPackage(
                    ue5 ? EngineVersion.UE5_1 : EngineVersion.UE4_27, NAME, "Texture2DArray", names, tail));
        }
        NameMapBuilder names = SampleMedia.newNames();
        seeds.add(SampleMedia.legacyPackage(
                EngineVersion.UE4_27, NAME, "SoundWave", names, SampleMedia.sound(names, "OGG", new byte[40])));
        return seeds;
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        return SingleChunkContainer.chunksIn(fixtures, entry -> entry.path().matches(".*/(T|SW)_\\w+\\.uasset"));
    }

    @Override
    int slice() {
        return 1000;
    }

    @Override
    void use(byte[] input) throws PakfsException {
        try (IoStore store = container.holding(input, context())) {
            var graph = new PackageGraph(treeOf(store), warning -> {});
            PackageNode node = graph.named(NAME);
            try (CookedPackage cooked = graph.open(node)) {
                for (ExportMedia media : PackageMedia.find(graph, node, cooked)) {
                    check(
                            media.files().isEmpty() == media.facts().containsKey("error"),
                            "it has files or says why not");
                    if (media.texture() == null
                            || (long) (int) media.facts().get("width")
                                            * (int) media.facts().get("height")
                                    <= MAX_PIXELS) {
                        media.files().forEach(MediaTarget::checkCanBeMade);
                    }
                }
            }
        }
    }

    private static void checkCanBeMade(MediaFile file) {
        try {
            file.generator().bytes();
        } catch (PakfsException e) {
            throw new AssertionError("broken: a file that is listed can be made", e);
        }
    }
}
