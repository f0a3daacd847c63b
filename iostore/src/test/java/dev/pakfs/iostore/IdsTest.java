package dev.pakfs.iostore;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those that engine-written containers store. */
class IdsTest {
    @ParameterizedTest
    @CsvSource({
        "run, 27ec2f93800f0374",
        "aigraph, f02617dd7815f789",
        "localprofiles, 9dd288ac391940ef",
        "harmonixfftanalyzersettings, 81489c2691ad837e",
        "default__actionablemessagesubsystem, b037a5a9b4aebf8f",
        "default__subobjectinstancingtestderivedouterobjectwithdonotcreateoverride, 15e44e59c3606414"
    })
    void cityHashMatchesTheEngineAtEveryLength(String text, String hash) {
        assertThat(CityHash.of(text.getBytes(US_ASCII))).isEqualTo(HexFormat.fromHexDigitsToLong(hash));
    }

    @ParameterizedTest
    @CsvSource({
        "G/Content/Fixtures/Textures/T_Streaming.uasset, e1c737fa62507a8400000001",
        "g/content/fixtures/textures/t_streaming.UBULK, e1c737fa62507a8400000002",
        "G/Content/Fixtures/Textures/T_Streaming.uptnl, e1c737fa62507a8400000003",
        "G/Content/Fixtures/Textures/T_Streaming.m.ubulk, e1c737fa62507a8400000004"
    })
    void aFileGetsItsPackagesIdAndItsOwnType(String path, String id) {
        assertThat(ChunkTypes.UE5.idOf(path)).hasToString(id);
    }

    @ParameterizedTest
    @CsvSource({
        "Shooter/Content/A/B.umap, /Game/A/B",
        "Shooter/Content/A/Content/B.uasset, /Game/A/Content/B",
        "Engine/Content/A.uasset, /Engine/A",
        "Shooter/Plugins/Group/Water/Content/A.ubulk, /Water/A"
    })
    void aPathGivesItsPackageName(String path, String name) {
        assertThat(PackageNames.of(path)).contains(name);
    }

    @Test
    void thePerfectHashMultipliesFirstAndTakesTheSeedAsItsBasis() {
        byte[] id = HexFormat.of().parseHex("5968fd9ccfe1a9ab00000006");

        assertThat(PerfectHash.hash(id, 0)).isEqualTo(0xE9F1001D6B98F453L);
        assertThat(PerfectHash.hash(id, 2)).isEqualTo(0x709AA8267231E0A0L);
    }
}
