package dev.pakfs.tests.fuzz;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.json.JsonComparison;
import dev.pakfs.asset.object.json.JsonInput;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A whole package, its header and then its exports, which are decoded and written as JSON and as flat lines. */
final class ObjectsTarget extends FuzzTarget {
    private final Mappings sampleMappings = Mappings.parse(SampleWeapons.mappings(4), "sample");
    private final List<Build> builds = new ArrayList<>();
    private ObjectDecoder decoder;
    private ObjectDecoder engineDecoder;

    ObjectsTarget(Path folder) throws IOException {
        super(folder);
        decoder = decoderOf(
                sampleMappings,
                SampleWeapons.addTo(Sample.at(folder, "a.pak"), EngineVersion.UE5_3, true)
                        .write());
        engineDecoder = decoder;
    }

    @Override
    List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (EngineVersion engine : List.of(EngineVersion.UE4_27, EngineVersion.UE5_2, EngineVersion.UE5_8)) {
            for (boolean unversioned : List.of(false, true)) {
                SampleObjects table = SampleWeapons.table(engine, unversioned, SampleWeapons.RIFLE_AND_PISTOL);
                seeds.add(table.bytes(table.uasset(), table.uexp()));
            }
        }
        return seeds;
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        engineDecoder = decoderOf(
                Mappings.read(fixtures.resolve("objects/UE5_8/Mappings/CUE4ParseFixtures-Uncompressed.usmap")),
                fixtures.resolve("UE5_8/IoStore/Unversioned"));
        List<byte[]> seeds = new ArrayList<>(
                SingleChunkContainer.chunksIn(fixtures, entry -> entry.path().endsWith(".uasset")));
        for (Path header : filesIn(fixtures.resolve("objects/legacy"), ".uasset")) {
            Path exports = Path.of(header.toString().replace(".uasset", ".uexp"));
            seeds.add(new ByteWriter()
                    .bytes(Files.readAllBytes(header))
                    .bytes(Files.readAllBytes(exports))
                    .toArray());
        }
        return seeds;
    }

    @Override
    int slice() {
        return 500;
    }

    @Override
    void use(byte[] input) throws PakfsException {
        try (CookedPackage cooked = CookedPackage.read(Content.of(input), null, "input")) {
            ObjectDecoder chosen = cooked.header().names().contains("WeaponRow") ? decoder : engineDecoder;
            DecodedPackage decoded = chosen.decode(chosen.graph().all().get(0), cooked);
            decoded.flatLines(line -> check(line.split("\t", -1).length == 4, "a flat line has four columns"));
            decoded.softPackages();
            try {
                JsonValue json = JsonInput.parse(decoded.json(), "input.json");
                JsonValue values = json.select(key -> !key.equals("v") && !key.equals(JsonOutput.CHECKSUM));
                check(
                        new JsonComparison(true)
                                .firstDifference(values, decoded.toValue())
                                .isEmpty(),
                        "the JSON says what was decoded");
            } catch (PakfsException e) {
                throw new AssertionError("broken: the JSON parses", e);
            }
        }
    }

    private ObjectDecoder decoderOf(Mappings mappings, Path source) throws IOException {
        builds.add(Build.openReadable(List.of(Source.of(source)), BuildOptions.of(KeyRing.EMPTY, warning -> {})));
        return new ObjectDecoder(
                new PackageGraph(builds.get(builds.size() - 1).tree(), warning -> {}), mappings, null, warning -> {});
    }

    @Override
    public void close() {
        builds.forEach(Build::close);
        super.close();
    }
}
