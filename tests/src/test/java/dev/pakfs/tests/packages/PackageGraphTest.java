package dev.pakfs.tests.packages;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackageGraphTest extends PackageTestBase {
    private static final SamplePackage[] GAME = {
        SamplePackage.of("/Game/Town", "/Game/House", "/Game/Sky"),
        SamplePackage.of("/Game/House", "/Game/Brick", "/Game/Town"),
        SamplePackage.of("/Game/Brick", "/Game/Sky"),
        SamplePackage.of("/Game/Sky"),
        SamplePackage.of("/Game/Menu")
    };

    @ParameterizedTest
    @ValueSource(strings = {"a.utoc", "a.pak"})
    void depsFollowsImportsBothWaysThroughCycles(String name) {
        packages(name, GAME);

        assertThat(Run.pakfs("deps", "/Game/Town", paks).lines()).containsExactly("/Game/House", "/Game/Sky");
        assertThat(Run.pakfs("deps", "g\\content\\town.uasset", paks, "--all").lines())
                .containsExactly("/Game/Brick", "/Game/House", "/Game/Sky");
        assertThat(Run.pakfs("deps", "/Game/Sky.Sky", paks, "--reverse").lines())
                .containsExactly("/Game/Brick", "/Game/Town");
        assertThat(Run.pakfs("deps", "/Game/Town", paks, "--tree").lines())
                .containsExactly(
                        "/Game/Town",
                        "  /Game/House",
                        "    /Game/Brick",
                        "      /Game/Sky",
                        "    /Game/Town  (see above)",
                        "  /Game/Sky");
        assertThat(Run.pakfs("deps", "/Game/Brick", paks, "--dot").out())
                .contains("digraph", "\"/Game/Brick\" -> \"/Game/Sky\";");
        assertThat(Run.pakfs("unused", paks, "--root", "/Game/House").lines()).containsExactly("/Game/Menu");
    }

    @Test
    void theTotalSizeTakesInEveryFileOfEveryPackage() {
        byte[] header = SampleLegacyHeader.UE5_3.write(GAME[3], false);
        legacy("a.pak", GAME[2]);
        sample("b.pak")
                .file("G/Content/Sky.uasset", header)
                .file("G/Content/Sky.uexp", "12")
                .file("G/Content/Sky.m.ubulk", "345")
                .file("G/Content/Sky.001.ubulk", "6")
                .write();

        assertThat(Run.pakfs("deps", "/Game/Brick", paks, "--json")
                        .json()
                        .getAsJsonObject()
                        .get("totalSize")
                        .getAsInt())
                .isEqualTo(SampleLegacyHeader.UE4_27.write(GAME[2], false).length + header.length + 6);
    }

    @Test
    void patchesAndLooseFilesReplaceAPackagesImports() throws IOException {
        zen("a.utoc", GAME);
        zen("a_P.utoc", SamplePackage.of("/Game/Town", "/Game/Menu"));
        assertThat(Run.pakfs("deps", "/Game/Town", paks).lines()).containsExactly("/Game/Menu");

        Path loose = Files.createDirectories(temp.resolve("loose/G/Content"));
        Files.write(
                loose.resolve("Town.uasset"),
                SampleZenHeader.UE5_3.write(SamplePackage.of("/Game/Town", "/Game/Brick"), false));
        assertThat(Run.pakfs("deps", "/Game/Town", paks, temp.resolve("loose")).lines())
                .containsExactly("/Game/Brick");
    }

    @Test
    void rootsAreLearntFromPackagesAndPluginFiles() {
        sample("a.pak")
                .file(
                        "G/Plugins/Folder/Content/A.uasset",
                        SampleLegacyHeader.UE5_3.write(
                                SamplePackage.of("/Named/A", "/Water/B", "/Engine/C", "/Far/D"), false))
                .file("G/Plugins/Wet/Water.uplugin", "{}")
                .file(
                        "G/Plugins/Wet/Content/B.uasset",
                        SampleLegacyHeader.UE4_27.write(SamplePackage.of("/Water/B"), false))
                .file("Engine/Content/C.uasset", SampleLegacyHeader.UE4_27.write(SamplePackage.of("/Engine/C"), false))
                .file("elsewhere/D.uasset", SampleLegacyHeader.UE5_3.write(SamplePackage.of("/Far/D"), false))
                .write();

        assertThat(Run.pakfs("check", paks).quietly()).isEqualTo("4 packages checked, 0 missing\n");
        assertThat(Run.pakfs("which", "/named/a", paks, "--json").quietly())
                .contains("G/Plugins/Folder/Content/A.uasset");
    }

    @Test
    void whyGivesTheShortestChain() {
        zen("a.utoc", GAME);

        assertThat(Run.pakfs("why", "/Game/Sky", paks, "--root", "/Game/Town").quietly())
                .isEqualTo("/Game/Town\n/Game/Sky\n");
        assertThat(Run.pakfs("why", "/Game/Menu", paks, "--root", "/Game/Town").code())
                .isEqualTo(1);
        Run.pakfs("why", "/Game/Sky", paks).failed(2, "--root", "--log");
    }

    @Test
    void fromALogWhyIsAnInferenceAndSaysWhenNothingImportedThePackage() throws IOException {
        zen("a.utoc", GAME);
        String text = """
                \uFEFF"..\\..\\..\\G\\Content\\Menu.uasset" 1
                # a label
                "C:/Other/UserEngine.ini" 2
                "/Game/House" 3
                {"op":"open","path":"G/Content/Brick.uasset"}
                """.replace("\n", "\r\n");
        Path log = Files.writeString(temp.resolve("open.log"), text, UTF_16LE);

        Outcome brick = Run.pakfs("why", "/Game/Brick", paks, "--log", log);
        assertThat(brick.lines()).containsExactly("/Game/House", "/Game/Brick");
        assertThat(brick.err()).contains("inference", "1 of its 4 lines name nothing");
        assertThat(Run.pakfs("why", "/Game/Menu", paks, "--log", log)
                        .succeeded()
                        .err())
                .contains("nothing in the log imported it");
        assertThat(Run.pakfs("unused", paks, "--log", log).lines()).isEmpty();
        Run.pakfs("unused", paks, "--log", Files.writeString(log, "\"x\" 1"))
                .failed(3, "open.log", "none of its 1 lines");
    }

    @ParameterizedTest
    @ValueSource(strings = {"utoc", "pak"})
    void checkFindsARemovedPackageAndARemovedExport(String extension) {
        packages("a." + extension, GAME[0], GAME[1], GAME[3]);
        packages("a_P." + extension, new SamplePackage("/Game/Sky", List.of(), List.of("Renamed")));

        Outcome check = Run.pakfs("check", paks);

        assertThat(check.out().lines())
                .containsExactly(
                        "missing package /Game/Brick, imported by /Game/House",
                        "missing export /Game/Sky.Sky, imported by /Game/Town",
                        "3 packages checked, 2 missing");
        assertThat(check.code()).isEqualTo(1);
        assertThat(Run.pakfs("deps", "/Game/Brick", paks, "--reverse").lines()).containsExactly("/Game/House");
    }

    @Test
    void checkFindsARemovedExportInUe4AndAPackageThatAPatchDeletes() {
        var old = IoStoreWriter.Layout.of(3);
        Path base = sample("a.utoc")
                .layout(old)
                .add(GAME[2], SampleZenHeader.UE4_26)
                .add(GAME[3], SampleZenHeader.UE4_26)
                .write();
        Path patch = sample("a_P.utoc")
                .layout(old)
                .add(new SamplePackage("/Game/Sky", List.of(), List.of("Renamed")), SampleZenHeader.UE4_26)
                .write();
        assertThat(Run.pakfs("check", base, patch).out()).startsWith("missing export /Game/Sky.Sky");

        assertThat(Run.pakfs(
                                "check",
                                legacy("b.pak", GAME),
                                sample("b_P.pak")
                                        .delete("G/Content/Brick.uasset")
                                        .write())
                        .out())
                .startsWith("missing package /Game/Brick");
    }

    @Test
    void onePackageThatCannotBeParsedIsNamedAndTheRestStands() {
        legacy("a.pak", GAME);
        sample("a_P.pak")
                .file("G/Content/House.uasset", "not a package, though it is long enough to be taken for one")
                .write();

        Outcome deps = Run.pakfs("deps", "/Game/Town", paks, "--all");

        assertThat(deps.lines()).containsExactly("/Game/House", "/Game/Sky");
        assertThat(deps.err()).containsOnlyOnce("warning: G/Content/House.uasset in a_P.pak");
        Run.pakfs("inspect", "/Game/House", paks).failed(3, "House.uasset", "cannot be parsed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deps", "inspect", "cat", "which"})
    void aMistypedPackageGetsTheNearestNames(String command) {
        zen("a.utoc", GAME);

        Run.pakfs(command, "/Game/Hose", paks).failed(1, "The nearest packages are /Game/House");
    }

    @Test
    void aChainOfAHundredThousandDoesNotOverflowTheStack() {
        zen(
                "a.utoc",
                IntStream.range(0, 100_000)
                        .mapToObj(i -> SamplePackage.of("/Game/P" + i, "/Game/P" + (i + 1) % 100_000))
                        .toArray(SamplePackage[]::new));

        assertThat(Run.pakfs("why", "/Game/P99999", paks, "--root", "/Game/P0").lines())
                .hasSize(100_000);
        assertThat(Run.pakfs("deps", "/Game/P0", paks, "--tree").lines()).hasSize(100_001);
        assertThat(Run.pakfs("unused", paks, "--root", "/Game/P7").lines()).isEmpty();
    }

    @Test
    void packagesAndBulkDataWithNoDirectoryIndexAreNamedFromTheirHeaders() {
        sample("a.pak").file("G/Content/Localization/Game.locres", "").write();
        sample("a.utoc")
                .layout(new IoStoreWriter.Layout(new TocVersion(8), IoStoreWriter.Layout.ONE_PARTITION, false))
                .add(GAME[3], SampleZenHeader.UE5_0)
                .file("G/Content/Sky.ubulk", "bulk")
                .file("G/Content/Sky.002.uptnl", "optional")
                .file(
                        "G/Plugins/Water/Content/Sea.uasset",
                        SampleZenHeader.UE5_6.write(SamplePackage.of("/Water/Sea"), false))
                .write();

        assertThat(Run.pakfs("ls", paks).quietly().lines())
                .containsExactly(
                        "G/Content/Localization/Game.locres",
                        "G/Content/Sky.002.uptnl",
                        "G/Content/Sky.uasset",
                        "G/Content/Sky.ubulk",
                        "G/Plugins/Water/Content/Sea.uasset");
    }

    @Test
    void conflictsGroupsByPairAndPackageAndFlagsSplitAndIgnoredPackages() {
        sample("base.pak")
                .file("G/Content/A.uasset", "0")
                .file("G/Content/A.uexp", "0")
                .write();
        sample("a_1_P.pak")
                .file("G/Content/B.uasset", "1")
                .file("G/Content/B.uexp", "1")
                .file("G/Content/A.uexp", "1")
                .write();
        sample("b_2_P.pak")
                .file("G/Content/B.uasset", "2")
                .file("G/Content/B.uexp", "2")
                .write();

        assertThat(Run.pakfs("conflicts", paks).lines())
                .filteredOn(line -> !line.startsWith("      "))
                .containsExactly(
                        "b_2_P.pak and a_1_P.pak",
                        "  /Game/B",
                        "    conflict: G/Content/B.uasset",
                        "    conflict: G/Content/B.uexp",
                        "base.pak and a_1_P.pak",
                        "  /Game/A",
                        "    split between layers: G/Content/A.uasset",
                        "2 conflicts, 1 split or ignored, 0 harmless, 1 override of the base");

        zen("base.utoc", GAME);
        assertThat(Run.pakfs("conflicts", paks).out())
                .contains("ignored by an IoStore game, as it is in a pak: G/Content/B.uasset");
    }
}
