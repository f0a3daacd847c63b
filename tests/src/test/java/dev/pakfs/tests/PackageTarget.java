package dev.pakfs.tests;

import dev.pakfs.asset.ImportCheck;
import dev.pakfs.asset.Linker;
import dev.pakfs.asset.PackageGraph;
import dev.pakfs.asset.PackageHeader;
import dev.pakfs.asset.Ref;
import dev.pakfs.bench.cooked.Cooked;
import dev.pakfs.bench.cooked.LegacyLayout;
import dev.pakfs.bench.cooked.NameTable;
import dev.pakfs.bench.cooked.ZenLayout;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.ByteReader;
import dev.pakfs.vfs.ByteWriter;
import dev.pakfs.vfs.ChunkId;
import dev.pakfs.vfs.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A package's header, Zen or legacy, or the table of script objects; and the paths that are made of them. */
final class PackageTarget extends FuzzTarget {
    private static final Cooked MAP =
            new Cooked("/Game/Map", List.of("/Game/Rock.Rock", "/Game/Tree_7.Tree_7"), List.of("Map", "Set_日本語"));

    private final Envelope asPackage;
    private final Envelope asScriptObjects;

    PackageTarget(Path folder) throws IOException {
        super(folder);
        String path = Cooked.path(MAP.name());
        asPackage = new Envelope(
                folder, ChunkTypes.UE5.idOf(path), path, store -> store.add(Cooked.of("/Game/Rock"), ZenLayout.UE5_6));
        asScriptObjects = new Envelope(folder, ChunkId.of(0, 5), null, store -> store.add(MAP, ZenLayout.UE5_6));
    }

    @Override
    List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (boolean versioned : List.of(false, true)) {
            Stream.of(ZenLayout.values()).forEach(layout -> seeds.add(layout.write(MAP, versioned)));
            Stream.of(LegacyLayout.values()).forEach(layout -> seeds.add(layout.write(MAP, versioned)));
        }
        var names = new NameTable();
        byte[] name = names.reference("Texture2D");
        seeds.add(new ByteWriter()
                .bytes(NameTable.batch(names.names()))
                .i32(1)
                .bytes(name)
                .i64(ZenLayout.script("/Script/Engine/Texture2D"))
                .i64(-1)
                .i64(-1)
                .toArray());
        return seeds;
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        return Envelope.chunksIn(fixtures, entry -> entry.path().endsWith(".uasset"));
    }

    @Override
    void use(byte[] input) throws PakfsException {
        // Nothing marks a table of script objects, but it starts with a batch of names.
        boolean isTable = input.length >= 16 && ByteReader.i64(input, 8) == NameBatch.ALGORITHM;
        try (IoStore store = (isTable ? asScriptObjects : asPackage).holding(input, context())) {
            var graph = new PackageGraph(treeOf(store), warning -> {});
            var linker = new Linker(graph, graph.named(MAP.name()), warning -> {});
            PackageHeader header = linker.header();
            List<Ref> refs = new ArrayList<>();
            header.imports().forEach(row -> Collections.addAll(refs, row.target(), row.outer()));
            header.exports()
                    .forEach(row -> Collections.addAll(refs, row.outer(), row.type(), row.parent(), row.template()));
            for (Ref ref : refs) {
                check((linker.path(ref) == null) == (ref.kind() == Ref.Kind.NULL), "every reference has a path");
                linker.packageIndex(ref);
            }
            ImportCheck.run(graph);
        }
    }
}
