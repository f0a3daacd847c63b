package dev.pakfs.tests.patch;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.bench.demo.SampleGame;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleDataFiles;
import dev.pakfs.samples.SampleMedia;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code diff --deep}, in text and JSON. DiffPageTest has its page. */
class DeepDiffTest extends PackTestBase {
    private static final List<SampleWeapons.Weapon> NEXT_WEAPONS =
            List.of(new SampleWeapons.Weapon("Shotgun", 40), new SampleWeapons.Weapon("Rifle", 14));

    @ParameterizedTest
    @CsvSource({"UE4_27, false", "UE5_3, true", "UE5_6, false"})
    void rowsGoByKeyAndValuesAreNamed(EngineVersion engine, boolean unversioned) throws IOException {
        SampleWeapons.table(engine, unversioned, SampleWeapons.RIFLE_AND_PISTOL)
                .addTo(Sample.at(at("old"), "a.pak"))
                .write();
        SampleWeapons.table(engine, unversioned, NEXT_WEAPONS)
                .addTo(Sample.at(at("new"), "a.pak"))
                .write();
        List<Object> options = List.of("--deep", "--mappings", Files.write(at("G.usmap"), SampleWeapons.mappings(3)));

        assertThat(run("diff", at("old"), at("new"), options).out())
                .contains("\n/Game/Data/DT_Weapons\n  Rifle.Damage: 12 -> 14\n  - Pistol\n  + Shotgun\n");
        JsonArray values = file(diff(at("old"), at("new"), options), ".uasset").getAsJsonArray("values");
        assertThat(values.get(0))
                .hasToString("{\"property\":\"Rifle.Damage\",\"change\":\"changed\",\"old\":12,\"new\":14}");
        assertThat(values.get(2).getAsJsonObject().get("old").isJsonNull()).isTrue();
        assertThat(values.get(2)
                        .getAsJsonObject()
                        .getAsJsonObject("new")
                        .get("Damage")
                        .getAsInt())
                .isEqualTo(40);
    }

    @Test
    void withoutMappingsAChangeIsNotComparedAndNeverCalledTheSame() {
        EngineVersion engine = EngineVersion.UE5_3;
        SampleWeapons.table(engine, true, SampleWeapons.RIFLE_AND_PISTOL)
                .addTo(Sample.at(at("old"), "a.pak"))
                .write();
        SampleWeapons.table(engine, true, NEXT_WEAPONS)
                .addTo(Sample.at(at("new"), "a.pak"))
                .write();

        Outcome text = run("diff", at("old"), at("new"), "--deep");

        assertThat(text.out()).contains("  not compared: DT_Weapons: ").doesNotContain("Same values");
        assertThat(text.err()).containsOnlyOnce("--mappings");
    }

    @Test
    void theDemosPatchShowsEveryKindOfChangeHoweverTheNewBuildIsGiven() throws IOException {
        SampleGame.write(paks);
        Run.shell("cd \"$1\"; mkdir old patch; cp Paks/{global,Shooter-Windows}.* old; cp Paks/*_P.* patch", temp)
                .quietly();
        Run.pakfs("extract", paks, "-o", at("loose")).succeeded();

        for (List<?> next : List.of(List.of(paks), List.of(at("patch"), "--partial"), List.of(at("loose")))) {
            assertThat(run("diff", at("old"), next, "--deep").out())
                    .as("%s", next)
                    .contains(
                            "DefaultGame.ini\n  line 2: \"Version=1.0\" -> \"Version=1.1\"\n",
                            "/Game/Data/DT_Weapons\n  Rifle.Damage: 12 -> 14\n  + Shotgun\n\n",
                            "Game.locres\n  Menu.Quit: \"Aufhören\" -> \"Beenden\"\n",
                            "/Game/Weapons/Rifle\n  RoundsPerMinute: 600 -> 550\n\n")
                    .containsPattern(
                            "/Game/UI/Icons/T_Rifle\n  T_Rifle: looks different, in [123]\\d% of the picture\n\n")
                    .containsPattern(
                            "Same values in other bytes: 1 of the 6 .*\n.*not deterministic.\n  /Game/Characters/Boss\n");
        }
        JsonObject json = diff(at("old"), paks, "--deep");
        assertThat(file(json, "Boss.uasset").get("sameValues").getAsBoolean()).isTrue();
        assertThat(json.getAsJsonArray("files"))
                .allMatch(file -> file.getAsJsonObject().has("values"));
    }

    @Test
    void aTexturesNewSizeIsListedOnce() throws IOException {
        for (int width : List.of(1, 2)) {
            NameMapBuilder names = SampleMedia.newNames();
            byte[] tail = SampleMedia.texture(names, true, "PF_G8", width, 1, 1, new byte[width]);
            Sample.at(at("build" + width), "a.pak")
                    .file(
                            "G/Content/T.uasset",
                            SampleMedia.legacyPackage(EngineVersion.UE5_1, "/Game/T", "Texture2D", names, tail))
                    .write();
        }

        assertThat(run("diff", at("build1"), at("build2"), "--deep").out()).containsOnlyOnce("width: 1 -> 2");
    }

    @Test
    void theEnginesOwnPatchHasItsValuesNamed() throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures/UE5_8");
        Run.shell("mkdir \"$2\"; cp \"$1\"/Patch/IoStore/*Base.* \"$2\"", fixtures, at("old"))
                .quietly();

        assertThat(run("diff", at("old"), fixtures.resolve("Patch/IoStore"), "--deep")
                        .out())
                .endsWith("""
                /Game/PatchFixtures/DA_PatchTarget
                  Integer: 100 -> 200
                  String: "Base payload" -> "Patch payload"
                  RegistryMarker: "Base_Target" -> "Patch_Target"
                  BaseMarker: 286331153 -> 572662306
                  BaseString: "Base version" -> "Patch version"
                """);
    }

    @Test
    void undecodedBytesThatPointAtAnotherImportAreNotTheSameValues() {
        for (String version : List.of("old", "new")) {
            var mesh = new SampleObjects("/Game/SM", EngineVersion.UE5_3, false);
            byte[] material = mesh.bytes(mesh.object("/Game/M_" + version + ".M_" + version));
            mesh.export("SM", "/Script/Engine.StaticMesh", mesh.bytes("None"), material)
                    .addTo(Sample.at(at(version), "a.pak"))
                    .write();
        }

        assertThat(run("diff", at("old"), at("new"), "--deep").out())
                .endsWith("/Game/SM\n  SM: differs in data that pakfs does not decode\n");
    }

    @Test
    void textIsComparedByLinesWhateverItsEncodingAndLineEnds() throws IOException {
        folder(
                "old",
                Map.of("G/a.ini", "[A]\nGone=1\nKept=ü\n", "G/saved.ini", "[A]\nName=Zoë\n", "G/blob", new byte[] {0, 1
                }));
        folder(
                "new",
                Map.of(
                        "G/a.ini",
                        "[A]\r\nKept=ü\r\nNew=\"2\"\r\n".getBytes(UTF_16),
                        "G/saved.ini",
                        "\uFEFF[A]\r\nName=Zoë",
                        "G/blob",
                        new byte[] {0, 2}));

        assertThat(run("diff", at("old"), at("new"), "--deep").out())
                .contains(
                        "G/a.ini\n  - line 2: \"Gone=1\"\n  + line 3: \"New=\\\"2\\\"\"\n\n",
                        "G/blob\n  blob: differs in data that pakfs does not decode\n")
                .endsWith("  G/saved.ini\n");
    }

    @Test
    void theAssetRegistryGoesByAsset() throws IOException {
        folder("old", Map.of("G/AssetRegistry.bin", SampleDataFiles.registry(16)));
        Path next = folder("new", Map.of("G/AssetRegistry.bin", SampleDataFiles.registry(16)));
        ContainerEdits.replace(next.resolve("G/AssetRegistry.bin"), "large", "small");

        assertThat(run("diff", at("old"), next, "--deep").out())
                .endsWith("G/AssetRegistry.bin\n  /Game/Map.Map_1.tags.Size: \"large\" -> \"small\"\n");
    }

    @Test
    void aFileThatCannotBeComparedCostsOnlyItself() throws IOException {
        IntFunction<String> lines = version ->
                IntStream.range(0, 3000).mapToObj(i -> version + " " + i + "\n").collect(Collectors.joining());
        folder("old", Map.of("G/a.locres", SampleDataFiles.locres(3), "G/long.txt", lines.apply(1), "G/z.ini", "1"));
        folder(
                "new",
                Map.of(
                        "G/a.locres",
                        Arrays.copyOf(SampleDataFiles.locres(3), 40),
                        "G/long.txt",
                        lines.apply(2),
                        "G/z.ini",
                        "2"));

        assertThat(run("diff", at("old"), at("new"), "--deep").out())
                .contains(
                        "G/a.locres\n  not compared: ",
                        "G/long.txt\n  not compared: over 5000 lines",
                        "line 1: \"1\" -> \"2\"");
    }

    @Test
    void aSnapshotHasNothingToLookInside() {
        sample("a.pak").file("a", "a").write();

        run("diff", snapshot(paks), paks, "--deep").failed(2, "Paks.snapshot", "no content");
    }

    private static JsonObject file(JsonObject diff, String suffix) {
        return diff.getAsJsonArray("files").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(file -> file.get("path").getAsString().endsWith(suffix))
                .findFirst()
                .orElseThrow();
    }
}
