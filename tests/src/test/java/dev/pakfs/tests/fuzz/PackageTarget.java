package dev.pakfs.tests.fuzz;

import dev.pakfs.asset.convert.LegacyToZen;
import dev.pakfs.asset.convert.PackageLookup;
import dev.pakfs.asset.convert.ZenToLegacy;
import dev.pakfs.asset.graph.ImportCheck;
import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SampleNameTable;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A package's header, Zen or legacy, or the table of script objects; and the paths that are made of them. */
final class PackageTarget extends FuzzTarget {
    private static final SamplePackage MAP = new SamplePackage(
            "/Game/Map", List.of("/Game/Rock.Rock", "/Game/Tree_7.Tree_7"), List.of("Map", "Set_日本語"));

    private static final PackageLookup WITH_SCRIPT_OBJECTS = new PackageLookup() {
        @Override
        public ScriptObjects scriptObjects() throws PakfsException {
            var in = new ByteReader(scriptTable(), problem -> PakfsException.damaged("the table", problem));
            return ScriptObjects.read(in, NameBatch.read(in));
        }
    };

    private final SingleChunkContainer asPackage;
    private final SingleChunkContainer asScriptObjects;

    PackageTarget(Path folder) throws IOException {
        super(folder);
        String path = SamplePackage.path(MAP.name());
        asPackage = new SingleChunkContainer(
                folder,
                ChunkTypes.UE5.idOf(path),
                path,
                store -> store.add(SamplePackage.of("/Game/Rock"), SampleZenHeader.UE5_6));
        asScriptObjects = new SingleChunkContainer(
                folder, ChunkId.of(0, 5), null, store -> store.add(MAP, SampleZenHeader.UE5_6));
    }

    @Override
    List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (boolean versioned : List.of(false, true)) {
            Stream.of(SampleZenHeader.values()).forEach(layout -> seeds.add(layout.write(MAP, versioned)));
            Stream.of(SampleLegacyHeader.values()).forEach(layout -> seeds.add(layout.write(MAP, versioned)));
        }
        seeds.add(scriptTable());
        return seeds;
    }

    private static byte[] scriptTable() {
        var names = new SampleNameTable();
        byte[] name = names.reference("Texture2D");
        return new ByteWriter()
                .bytes(SampleNameTable.batch(names.names()))
                .i32(1)
                .bytes(name)
                .i64(SampleZenHeader.script("/Script/Engine/Texture2D"))
                .i64(-1)
                .i64(-1)
                .toArray();
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        return SingleChunkContainer.chunksIn(fixtures, entry -> entry.path().endsWith(".uasset"));
    }

    @Override
    void use(byte[] input) throws PakfsException {
        // Nothing marks a table of script objects, but it starts with a batch of names.
        boolean isTable = input.length >= 16 && ByteReader.i64(input, 8) == NameBatch.ALGORITHM;
        try (IoStore store = (isTable ? asScriptObjects : asPackage).holding(input, context())) {
            var graph = new PackageGraph(treeOf(store), warning -> {});
            var linker = new Linker(graph, graph.named(MAP.name()), warning -> {});
            PackageHeader header = linker.header();
            List<ObjectRef> refs = new ArrayList<>();
            header.imports().forEach(row -> Collections.addAll(refs, row.target(), row.outer()));
            header.exports()
                    .forEach(row -> Collections.addAll(refs, row.outer(), row.type(), row.parent(), row.template()));
            for (ObjectRef ref : refs) {
                check((linker.path(ref) == null) == (ref.kind() == ObjectRef.Kind.NULL), "every reference has a path");
                linker.packageIndex(ref);
            }
            ImportCheck.run(graph);
            try (CookedPackage cooked = graph.open(graph.named(MAP.name()))) {
                convertBothWays(cooked, graph);
            }
        }
    }

    /** Whatever converts must parse in its new layout, with the same exports, and so must what converts back. */
    private static void convertBothWays(CookedPackage cooked, PackageGraph graph) throws PakfsException {
        PackageLookup lookup = PackageLookup.of(graph).orElse(WITH_SCRIPT_OBJECTS);
        CookedPackage current = cooked;
        check(current.header().write().length > 0, "what was read can be written");
        for (int step = 0; step < 2 && !current.header().possibleEngines().isEmpty(); step++) {
            EngineVersion engine = current.header().possibleEngines().get(0);
            CookedPackage converted;
            try {
                converted = current.header() instanceof ZenHeader
                        ? ZenToLegacy.convert(current, engine, lookup, warning -> {})
                        : LegacyToZen.convert(current, MAP.name(), engine, lookup, false, warning -> {})
                                .zen();
            } catch (PakfsException e) {
                // A sound package may be refused too, for what the build around it lacks.
                return;
            }
            current = CookedPackage.read(converted.whole(), null, "converted");
            check(current.header().exports().size() == cooked.header().exports().size(), "it keeps its exports");
            for (int row = 0; row < cooked.header().exports().size(); row++) {
                check(current.export(row).size() == cooked.export(row).size(), "an export keeps its size");
            }
        }
    }
}
