package dev.pakfs.tests.packages;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoftReferencesTest extends PackTestBase {
    private static final String MAP = "/Game/Fixtures/Maps/Streaming";
    private static final String SUBLEVEL = MAP + "_Sublevel";

    @ParameterizedTest
    @CsvSource({
        "Tagged, '', properties",
        "Unversioned, '', nameTable",
        "Unversioned, mappings, properties",
        "Unversioned, registry, registry"
    })
    void aMapKeepsItsSublevelWhateverTheEvidence(String mode, String more, String evidence) {
        Path fixtures = Needs.shared().resolve("fixtures");
        List<Object> build = new ArrayList<>(List.of(
                fixtures.resolve("UE5_8/IoStore/" + mode + "/Uncompressed"),
                fixtures.resolve("UE5_8/IoStore/" + mode + "/global.utoc")));
        if (more.equals("mappings")) {
            build.addAll(List.of(
                    "--mappings", fixtures.resolve("objects/UE5_8/Mappings/CUE4ParseFixtures-Uncompressed.usmap")));
        } else if (more.equals("registry")) {
            build.add(fixtures.resolve("UE5_8/Pak/Uncompressed"));
        }

        JsonObject unused = Run.pakfs("unused", build, "--root", MAP, "--json")
                .succeeded()
                .json()
                .getAsJsonObject();

        assertThat(field(unused.get("packages"), "name"))
                .contains("/Game/Fixtures/Maps/Empty")
                .doesNotContain(MAP, SUBLEVEL);
        assertThat(unused.getAsJsonObject("evidence").keySet()).containsExactly(evidence);
        assertThat(Run.pakfs("why", SUBLEVEL, build, "--root", MAP).lines())
                .containsExactly(
                        MAP,
                        SUBLEVEL
                                + (evidence.equals("nameTable")
                                        ? "  (probable soft reference)"
                                        : "  (soft reference)"));
    }

    @Test
    void aPartitionedWorldKeepsItsCellsAndTheRegistryGivesThePrimaryAssets() {
        Path engine = Needs.shared().resolve("fixtures/UE5_8");
        List<Path> build =
                List.of(engine.resolve("IoStore/Unversioned/Uncompressed"), engine.resolve("Pak/Uncompressed"));

        assertThat(Run.pakfs("unused", build, "--root", "/Game/Fixtures/Maps/WorldPartition")
                        .lines())
                .noneMatch(name -> name.contains("_Generated_"));
        Outcome unused = Run.pakfs("unused", build);
        assertThat(unused.lines())
                .contains("/Game/Fixtures/Audio/SW_Inline")
                .doesNotContain(MAP, "/Game/Fixtures/Properties/DA_AllProperties");
        assertThat(unused.err()).contains("among the primary assets (/Game/Fixtures/Properties/DA_PrimaryAsset");
    }

    @Test
    void depsReportAndPackFollowThem() throws IOException {
        Sample pak = sample("a.pak");
        naming(pak, "/Game/Town", "/Game/Cellar");
        naming(pak, "/Game/Cellar");
        naming(pak, "/Game/Spare");
        pak.write();
        Path log = Files.writeString(at("log"), "/Game/Town\n/Game/Cellar\n");

        Outcome plain = Run.pakfs("deps", "/Game/Town", paks);
        pack(paks, "--root", "/Game/Town", "-o", at("x.pak"));

        assertThat(plain.lines()).isEmpty();
        assertThat(plain.err()).contains("1 soft reference, which --soft shows");
        assertThat(Run.pakfs("deps", "/Game/Cellar", paks, "--soft", "--reverse")
                        .lines())
                .containsExactly("/Game/Town  (probable soft reference)");
        assertThat(Run.pakfs("deps", "/Game/Town", paks, "--soft", "--dot").out())
                .contains("\"/Game/Town\" -> \"/Game/Cellar\" [style=dashed];");
        assertThat(field(
                        Run.pakfs("deps", "/Game/Town", paks, "--json")
                                .json()
                                .getAsJsonObject()
                                .get("softReferences"),
                        "to"))
                .containsExactly("/Game/Cellar");
        assertThat(Run.pakfs("why", "/Game/Cellar", paks, "--log", log).lines())
                .containsExactly("/Game/Town", "/Game/Cellar  (probable soft reference)");
        assertThat(Run.pakfs("report", log, paks, "--json").out()).contains("probableSoftReference");
        assertThat(Run.pakfs("ls", at("x.pak")).out())
                .contains("Town", "Cellar")
                .doesNotContain("Spare");
    }

    @Test
    void aNameWithoutItsNumberStandsForAllNamesakesUnlessThePackageIsOneOfThem() {
        Sample pak = sample("a.pak");
        naming(pak, "/Game/Menu", "/Game/Face_1");
        naming(pak, "/Game/Level_1", "/Game/Level_3");
        Stream.of("Face_1", "Face_2", "Level_2", "Level_3").forEach(name -> naming(pak, "/Game/" + name));
        pak.write();

        assertThat(Run.pakfs("unused", paks, "--root", "/Game/Menu", "--root", "/Game/Level_1")
                        .lines())
                .containsExactly("/Game/Level_2");
    }

    @Test
    void rootsAreFoldersAndGlobsByNameOrByPath() {
        zen(
                "a.utoc",
                Stream.of("Maps", "Maps/A", "Maps/Sub/B", "MapsOld/C", "UI/W_D")
                        .map(name -> SamplePackage.of("/Game/" + name))
                        .toArray(SamplePackage[]::new));
        Function<String, List<String>> kept = root -> field(
                Run.pakfs("unused", paks, "--root", root, "--json")
                        .succeeded()
                        .json()
                        .getAsJsonObject()
                        .get("roots"),
                "name");

        assertThat(kept.apply("/Game/Maps")).containsExactly("/Game/Maps");
        assertThat(kept.apply("/game/maps/")).containsExactly("/Game/Maps/A", "/Game/Maps/Sub/B");
        assertThat(kept.apply("G\\Content\\Maps\\")).containsExactly("/Game/Maps/A", "/Game/Maps/Sub/B");
        assertThat(kept.apply("/Game/**/W_*")).containsExactly("/Game/UI/W_D");
        Run.pakfs("unused", paks, "--root", "/Game/X*").failed(1, "matches no package");
        Run.pakfs("unused", paks).failed(2, "--root");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void withNoRootsItStartsWhereTheCookerDoes(String encoding) {
        zen(
                "a.utoc",
                Stream.of("Menu", "Edit", "Mode", "Extra", "UI/A", "Old/B", "Items/C", "Tools/D", "UIX")
                        .map(name -> SamplePackage.of("/Game/" + name))
                        .toArray(SamplePackage[]::new));
        Function<String, byte[]> saved = text -> text.replace("\n", "\r\n").getBytes(Charset.forName(encoding));
        sample("a.pak")
                .file("G/Config/DefaultEngine.ini", saved.apply("""
                        [/Script/EngineSettings.GameMapsSettings]
                        GameDefaultMap=/Game/Menu.Menu
                        EditorStartupMap=/Game/Edit.Edit
                        ;TransitionMap=/Game/Edit.Edit
                        GlobalDefaultGameMode="/Game/Mode.Mode_C"
                        """))
                .file("G/Config/DefaultGame.ini", saved.apply("""
                        [/Script/UnrealEd.ProjectPackagingSettings]
                        +MapsToCook=(FilePath="/Game/Extra")
                        +DirectoriesToAlwaysCook=(Path="UI")
                        +DirectoriesToAlwaysCook=(Path="/Game/Old")
                        [/Script/Engine.AssetManagerSettings]
                        +PrimaryAssetTypesToScan=(PrimaryAssetType="Item",bIsEditorOnly=False,Directories=((Path="/Game/No"),(Path="/Game/Items")),SpecificAssets=)
                        +PrimaryAssetTypesToScan=(PrimaryAssetType="Tool",bIsEditorOnly=True,Directories=((Path="/Game/Tools")),SpecificAssets=)
                        """))
                .file("G/Config/Linux/LinuxGame.ini", saved.apply("""
                        [/Script/UnrealEd.ProjectPackagingSettings]
                        -DirectoriesToAlwaysCook=(Path="/Game/Old")
                        """))
                .write();

        JsonObject unused =
                Run.pakfs("unused", paks, "--json").succeeded().json().getAsJsonObject();

        assertThat(field(unused.get("packages"), "name"))
                .containsExactly("/Game/Edit", "/Game/Old/B", "/Game/Tools/D", "/Game/UIX");
        assertThat(field(unused.get("roots"), "reason"))
                .containsExactly("defaultMap", "defaultMap", "alwaysCooked", "alwaysCooked", "primaryAsset");
    }

    /** Adds a package with unversioned properties whose one export holds soft paths to these packages. */
    private static void naming(Sample pak, String name, String... targets) {
        var objects = new SampleObjects(name, EngineVersion.UE5_3, true);
        var paths = new ByteWriter();
        for (String target : targets) {
            paths.bytes(objects.bytes(target, target.substring(target.lastIndexOf('/') + 1), 0));
        }
        objects.export("Asset", "/Script/Engine.DataAsset", paths.toArray(), new byte[0])
                .addTo(pak);
    }
}
