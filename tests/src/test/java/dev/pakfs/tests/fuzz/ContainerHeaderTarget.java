package dev.pakfs.tests.fuzz;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.UnusedPackages;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.tests.packages.PackageLayoutsTest;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The chunk that lists a container's packages, and the graph that is made of it. */
final class ContainerHeaderTarget extends FuzzTarget {
    private static final ChunkId ID = ChunkTypes.UE5.containerHeader(CityHash.id("a"));

    private final SingleChunkContainer envelope;

    ContainerHeaderTarget(Path folder) throws IOException {
        super(folder);
        envelope = new SingleChunkContainer(
                folder, ID, null, store -> store.file("G/Content/A.uasset", "a").file("G/Content/B.uasset", "b"));
    }

    @Override
    List<byte[]> seeds() {
        return IntStream.rangeClosed(-1, 5)
                .mapToObj(PackageLayoutsTest::containerHeader)
                .toList();
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        return SingleChunkContainer.chunksIn(fixtures, entry -> entry.chunkId().type() == ID.type());
    }

    @Override
    void use(byte[] input) throws PakfsException {
        try (IoStore store = envelope.holding(input, context())) {
            ContainerHeader header =
                    store.containerHeader().orElseThrow(() -> PakfsException.unsupported("a.utoc", "unknown header"));
            for (int row = 0; row < header.packageCount(); row++) {
                header.imports(row);
                header.softReferences(row);
            }
            var graph = new PackageGraph(treeOf(store), warning -> {});
            UnusedPackages unused = UnusedPackages.of(
                    graph,
                    List.of(graph.named("/Game/A")),
                    node -> graph.recordedSoftReferences(node).orElse(List.of()));
            check(unused.total() == 2, "the chunks say which packages there are");
        }
    }
}
