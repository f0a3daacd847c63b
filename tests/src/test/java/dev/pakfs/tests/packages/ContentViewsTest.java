package dev.pakfs.tests.packages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The decoded and legacy views through {@code ls}, {@code cat}, {@code extract} and {@code show}. */
class ContentViewsTest extends FolderTestBase {
    private static final List<String> DECODED = List.of("--view", "decoded");
    private static final String TABLE = "CUE4ParseFixtures/Content/Fixtures/DataTables/DT_AllProperties.uasset";

    @Test
    void packagesAreReplacedAndAllElseShowsAsItIs() {
        sample("a.pak")
                .file("G/Content/Broken.uasset", "no package")
                .file("G/Content/Broken.uexp", "its exports")
                .file("G/Content/Orphan.ubulk", "bulk")
                .file("G/Content/Shipped.umap", "no package")
                .file("G/Content/Shipped.umap.json", "shipped")
                .file("G/Text.locres", "no text")
                .file("G/a.ini", "a")
                .write();

        assertThat(Run.pakfs("ls", paks, DECODED).succeeded().out().lines())
                .containsExactly(
                        "G/Content/Broken.uasset.json",
                        "G/Content/Orphan.ubulk",
                        "G/Content/Shipped.umap.json",
                        "G/Text.locres.json",
                        "G/a.ini");
        assertThat(cat("g/content/shipped.umap.JSON", DECODED)).isEqualTo("shipped");
        for (String broken : List.of("G/Content/Broken.uasset", "G/Text.locres")) {
            Outcome shown = Run.pakfs("cat", broken + ".json", paks, DECODED).succeeded();
            assertThat(shown.json().getAsJsonObject().get("error").getAsString())
                    .isNotBlank();
            assertThat(shown.err()).contains("warning", broken).hasLineCount(1);
        }
        Run.pakfs("cat", "G/Content/Broken.uexp", paks, DECODED).failed(1, "part of its package");
        Run.pakfs("cat", "G/Content/Broken.uasset.json", paks).failed(1, "--view decoded");
    }

    @Test
    void twoFilesOfOnePackageNameEachShowTheirOwnExports() {
        sample("a.utoc").add(SamplePackage.of("/Game/A"), SampleZenHeader.UE5_6).write();
        sample("a.pak").file("G/Content/A.umap", "no package").write();

        assertThat(cat("G/Content/A.uasset.json", DECODED)).contains("\"exports\"");
        assertThat(cat("G/Content/A.umap.json", DECODED)).doesNotContain("\"exports\"");
    }

    @Test
    void optionsOfAnotherViewAreRefused() {
        Run.pakfs("ls", paks, "--write-as", "5.3").failed(2, "--view legacy");
        Run.pakfs("ls", paks, "--mappings", "Game.usmap").failed(2, "--view decoded");
        Run.pakfs("ls", paks, "--view", "build").failed(2, "pakfs mount");
        Run.pakfs("ls", paks, "--view", "legacy", "--write-as", "9.9").failed(2, "--write-as", "5.0 to 5.8");
        Run.pakfs("ls", paks, DECODED, "--mappings", temp.resolve("none.usmap")).failed(3, "none.usmap");
    }

    @Test
    void showCatExtractAndLsAgreeOnAPackage() throws IOException {
        List<Object> build = List.of(engine("Unversioned"), "--mappings", mappings());
        byte[] shown = Run.pakfs("show", "DT_AllProperties", build).succeeded().bytes();

        Run.pakfs("extract", build, DECODED, "--class", "DataTable", "--verify", "-o", temp)
                .quietly();

        assertThat(new String(shown, UTF_8)).contains("\"rows\"").doesNotContain("\"error\"");
        assertThat(temp.resolve(TABLE + ".json")).hasBinaryContent(shown);
        assertThat(Run.pakfs("cat", "DT_AllProperties", build, DECODED).bytes()).isEqualTo(shown);
        JsonObject row = Run.pakfs("ls", build, DECODED, "--include", TABLE, "--json")
                .json()
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject();
        assertThat(row.get("size").getAsInt()).isEqualTo(shown.length);
        assertThat(row.get("madeFrom").getAsString()).isEqualTo(TABLE);
        assertThat(Run.pakfs("show", TABLE, build, "--flat").lines())
                .isNotEmpty()
                .allMatch(line -> line.matches("0\tDT_AllProperties\t[^\t]+\t[^\t]+"));
    }

    @Test
    void withoutMappingsPicturesStillShowAndTheLackIsSaidOnce() {
        Outcome extracted = Run.pakfs("extract", engine("Unversioned"), DECODED, "--include", "T_BC*", "-o", temp)
                .succeeded();

        assertThat(extracted.err()).contains("--mappings").hasLineCount(1);
        assertThat(temp).isDirectoryRecursivelyContaining("glob:**/T_BC7.uasset.png");
    }

    @Test
    void aBuildOnAServerGivesTheSameFiles() throws IOException {
        Path local = engine("Tagged").get(0).resolveSibling("");
        List<Object> maps = List.of(DECODED, "--include", "**/Maps");
        Run.pakfs("extract", engine("Tagged"), maps, "-o", temp.resolve("local"))
                .quietly();

        try (var site = new Site(Site.Server.NGINX, temp)) {
            String url = site.copy(local, "build");
            String container = url + "/Oodle/CUE4ParseFixtures-Minimal-Oodle-Windows.utoc";
            site.pakfs("extract", url + "/global.utoc", container, maps, "-o", temp.resolve("remote"))
                    .quietly();
        }

        Run.program("diff", "-r", temp.resolve("local"), temp.resolve("remote")).quietly();
    }

    @Test
    void lsFiltersByClassAndByGlob() {
        List<String> tables =
                Run.pakfs("ls", engine("Tagged"), "--class", "datatable").lines();

        assertThat(tables).contains(TABLE).allMatch(path -> path.contains("/DT_"));
        assertThat(Run.pakfs("ls", engine("Tagged"), "--class", "/Script/Engine.DataTable")
                        .lines())
                .isEqualTo(tables);
        assertThat(Run.pakfs("ls", engine("Tagged"), "DT_All*", "--class", "*Table")
                        .lines())
                .containsExactly(TABLE);
        Run.pakfs("ls", engine("Tagged"), "--class", "DataTabel").failed(1, "nearest classes are DataTable");
    }

    @Test
    void theLegacyViewHasTheExportsThatTheEngineCooksForPaks() throws IOException {
        String uexp = TABLE.replace(".uasset", ".uexp");
        Path cooked = Needs.shared().resolve("fixtures/UE5_8/LegacyPak/Tagged/Uncompressed");

        Run.pakfs("extract", engine("Tagged"), "--view", "legacy", "--engine", "5.8", "--include", TABLE, "-o", temp)
                .quietly();

        assertThat(temp.resolve(uexp))
                .hasBinaryContent(Run.pakfs("cat", uexp, cooked).succeeded().bytes());
        assertThat(Run.pakfs("inspect", TABLE, temp).succeeded().out()).contains("legacy", "DT_AllProperties");
        assertThat(Run.pakfs("cat", TABLE, engine("Tagged"), "--view", "legacy", "--write-as", "5.7")
                        .succeeded()
                        .bytes())
                .isNotEqualTo(Files.readAllBytes(temp.resolve(TABLE)));
        assertThat(Run.pakfs("ls", cooked, "--view", "legacy").lines())
                .isEqualTo(Run.pakfs("ls", cooked).lines());
    }

    static List<Path> engine(String mode) {
        Path folder = Needs.shared().resolve("fixtures/UE5_8/IoStore").resolve(mode);
        return List.of(folder.resolve("global.utoc"), folder.resolve("Uncompressed"));
    }

    static Path mappings() {
        return Needs.shared().resolve("fixtures/objects/UE5_8/Mappings/CUE4ParseFixtures-Zstandard.usmap");
    }
}
