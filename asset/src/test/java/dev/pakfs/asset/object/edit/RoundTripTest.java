package dev.pakfs.asset.object.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.ObjectFixtures;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.vfs.io.Content;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Encodes every export that the engine wrote from its own JSON, with nothing copied that was decoded. */
class RoundTripTest {
    @ParameterizedTest
    @CsvSource({
        "UE5_8/IoStore/Tagged, 639",
        "UE5_8/IoStore/Unversioned, 635",
        "UE5_8/LegacyPak/Tagged, 5",
        "UE5_8/LegacyPak/Unversioned, 5",
        "UE6_0/IoStore/Tagged, 259",
        "UE6_0/LegacyPak/Tagged, 5",
        "UE5_8/Patch/Pak, 2",
        "UE5_8/Patch/IoStore, 2"
    })
    void theEnginesBuildsEncodeToTheirOwnBytes(String folder, int atLeast) throws IOException {
        try (FixtureBuild build = ObjectFixtures.build(folder)) {
            assertThat(roundTrip(build, folder.endsWith("Unversioned") ? ObjectFixtures.mappings() : Mappings.NONE))
                    .isGreaterThanOrEqualTo(atLeast);
        }
    }

    @Test
    void olderPackagesEncodeToTheirOwnBytes() throws IOException {
        for (Path folder : ObjectFixtures.legacyFolders()) {
            try (var build = new FixtureBuild(folder)) {
                assertThat(roundTrip(build, ObjectFixtures.mappingsIn(folder)))
                        .as(folder.toString())
                        .isPositive();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"UE4_27, 43", "UE5_4, 1", "UE5_5, 19"})
    void thePackagesOfOtherGamesEncodeToTheirOwnBytes(String engine, int decodable) throws IOException {
        Path folder = FixtureBuild.fixtures().resolve("conversion").resolve(engine);
        Mappings mappings =
                ObjectFixtures.mappingsIn(ObjectFixtures.folder().resolve("legacy/" + EngineVersion.valueOf(engine)));
        for (String layout : List.of("legacy", "zen")) {
            try (var build = new FixtureBuild(folder.resolve("global.utoc"), folder.resolve(layout))) {
                assertThat(roundTrip(build, mappings)).isEqualTo(decodable);
            }
        }
    }

    /** Returns the number of exports that were encoded. */
    private static int roundTrip(FixtureBuild build, Mappings mappings) throws IOException {
        ObjectDecoder decoder = ObjectFixtures.decoder(build, mappings);
        int encoded = 0;
        for (PackageNode node : build.graph().all()) {
            DecodedPackage decoded = decoder.decode(node);
            var base = new PackageEdit.Base(decoder, node, build.graph(), List.of(), note -> fail(note));
            assertThat(PackageEdit.of(decoded.json(), decoded.name(), base)).isEmpty();
            PackageEdit edit = PackageEdit.of(decoded.json(), decoded.name(), base, PackageEdit.Encoding.EVERY_EXPORT)
                    .orElseThrow();
            try (CookedPackage original = build.graph().open(node);
                    CookedPackage made =
                            CookedPackage.read(Content.of(edit.header()), Content.of(edit.exportData()), "made")) {
                for (DecodedExport export : decoded.exports()) {
                    assertThat(PackageAssembler.bytesOf(made, export.index()))
                            .as(export.path())
                            .isEqualTo(PackageAssembler.bytesOf(original, export.index()));
                    encoded += export.error() == null ? 1 : 0;
                }
                if (original.header() instanceof LegacyHeader header) {
                    assertThat(edit.header()).as(decoded.name()).isEqualTo(header.write());
                }
            }
        }
        return encoded;
    }
}
