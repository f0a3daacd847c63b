package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mount points, names and letter case. */
class PathsTest extends FolderTestBase {
    @Test
    void anAbsoluteMountPointStaysInsideTheTreeAndInfoShowsIt() {
        sample("a.pak").mountPoint("D:/Build/Temp/Data/").file("a.json", "{}").write();

        assertThat(ls()).containsExactly("D:/Build/Temp/Data/a.json");
        assertThat(Run.pakfs("info", paks).quietly()).contains("D:/Build/Temp/Data/");
    }

    @Test
    void mountPointAndEntryAreJoinedBeforeLayering() {
        sample("base.pak").file("G/Content/DB/x.db", "base").write();
        sample("a_P.pak")
                .mountPoint("../../../G/Content/DB/")
                .file("x.db", "patch")
                .write();

        assertThat(ls()).containsExactly("G/Content/DB/x.db");
        assertThat(cat("G/Content/DB/x.db")).isEqualTo("patch");
    }

    @ParameterizedTest
    @CsvSource({"/, a", "'', a", "../../../G, G/a", "../../../../x/../../G//, G/a", "..\\..\\G\\, G/a"})
    void oddMountPointsGlueAndDoubleNothing(String mountPoint, String expected) {
        for (String name : List.of("a.pak", "b.utoc")) {
            assertThat(Run.pakfs("ls", sample(name).mountPoint(mountPoint).write())
                            .quietly())
                    .isEmpty();
            assertThat(Run.pakfs(
                                    "ls",
                                    sample(name)
                                            .mountPoint(mountPoint)
                                            .file("a", "")
                                            .write())
                            .quietly())
                    .isEqualTo(expected + "\n");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V3", "V11", "V12", "V15"})
    void namesBeyondAsciiListAsUtf8AndOpen(PakVersion version) {
        List<String> names = List.of("a´b.txt", "地图/关卡.umap", "🎮.txt");
        Sample pak = sample("a.pak").version(version);
        names.forEach(name -> pak.file(name, name));
        pak.write();

        assertThat(ls()).isEqualTo(names);
        names.forEach(name -> assertThat(cat(name)).isEqualTo(name));
    }

    @Test
    void narrowNamesMayBeLatin1OrUtf8() throws IOException {
        Path pak = sample("a.pak")
                .version(PakVersion.V8B)
                .file("caf1", "")
                .file("na22ve", "")
                .write();
        ContainerEdits.index(pak, index -> index.replace("caf1", "café").replace("na22ve", "naÃ¯ve"));

        assertThat(ls()).containsExactly("café", "naïve");
    }

    @Test
    void aPatchInAnotherCaseOverridesAndTheBaseKeepsItsSpelling() {
        sample("base.pak").file("G/Content/UI/A.uasset", "base").write();
        sample("a_P.pak").file("G/content/ui/a.uasset", "patch").write();

        assertThat(ls()).containsExactly("G/Content/UI/A.uasset");
        assertThat(cat("g\\CONTENT\\ui\\A.UASSET")).isEqualTo("patch");
        assertThat(Run.pakfs("conflicts", "--all", paks).quietly()).contains("override: G/Content/UI/A.uasset");
    }

    @Test
    void otherLettersAreDistinctAsInTheEngineButFoundInAnyCase() {
        sample("a.pak")
                .file("É", "upper")
                .file("é", "lower")
                .file("Ärger", "only")
                .write();

        assertThat(List.of(cat("É"), cat("é"), cat("ärger"))).containsExactly("upper", "lower", "only");
    }

    @Test
    void aClashInOnePakHasAFixedWinnerAndIsReported() throws IOException {
        Path pak = sample("a.pak")
                .version(PakVersion.V8B)
                .file("Meshes/a", "")
                .file("1eshes/b", "")
                .file("X.txt", "first")
                .file("2.txt", "second")
                .write();
        ContainerEdits.index(pak, index -> index.replace("1eshes", "meshes").replace("2.txt", "x.txt"));

        assertThat(ls()).containsExactly("Meshes/a", "Meshes/b", "X.txt");
        assertThat(cat("X.txt")).isEqualTo("second");
        assertThat(Run.pakfs("ls", paks).err()).contains("X.txt and x.txt");
        assertThat(Run.pakfs("conflicts", paks).out()).contains("clash");
    }

    @Test
    void aFolderHidesAFileOfItsNameWithAWarning() {
        sample("base.pak").file("a/b", "").write();
        sample("a_P.pak").file("a", "").write();

        assertThat(ls()).containsExactly("a/b");
        assertThat(Run.pakfs("ls", paks).err()).contains("a_P.pak", "hidden by a folder");
    }

    @Test
    void listingsAreSortedByTheBytesOfTheWholePath() {
        sample("a.pak")
                .file("a/z", "")
                .file("a.b", "")
                .file("a0", "")
                .file("B", "")
                .write();

        assertThat(ls()).containsExactly("B", "a.b", "a/z", "a0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/../../x", "a\\..\\..\\x", "a/bbbb/..", "a/bbbb/\0x", "a/bbbbbb/"})
    void anUnsafePathIsRefused(String path) throws IOException {
        ContainerEdits.index(
                sample("a.pak").version(PakVersion.V8B).file("123456789", "").write(),
                index -> index.replace("123456789", path));

        Run.pakfs("extract", paks, "-o", temp.resolve("out")).failed(3, "a.pak", "unsafe path");
        assertThat(temp.toFile().list()).containsExactly("Paks");
    }

    @Test
    void leadingDotsAndSlashesNeverLeaveTheOutputFolder() throws IOException {
        Path pak = sample("a.pak")
                .version(PakVersion.V8B)
                .file("1234567", "x")
                .file("abcdef", "y")
                .write();
        ContainerEdits.index(pak, index -> index.replace("1234567", "../../x").replace("abcdef", "/etc/y"));
        Path out = temp.resolve("deep/out");

        Run.pakfs("extract", paks, "-o", out).quietly();

        assertThat(out.resolve("x")).hasContent("x");
        assertThat(out.resolve("etc/y")).hasContent("y");
    }

    @Test
    void anUnsafeNameInADirectoryIndexIsRefused() throws IOException {
        ContainerEdits.replace(sample("a.utoc").file("G/zz/x", "").write(), "zz\0", "..\0");

        Run.pakfs("ls", paks).failed(3, "a.utoc", "unsafe path");
    }
}
