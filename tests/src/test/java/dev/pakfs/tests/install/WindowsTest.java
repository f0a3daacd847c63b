package dev.pakfs.tests.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.EngineBuild;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.Site;
import dev.pakfs.tests.support.Wine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive's Windows launcher, on a Windows JDK under Wine. */
@ExtendWith(Wine.class)
class WindowsTest extends FolderTestBase {
    @TempDir
    static Path base;

    private static Path installed;

    @BeforeAll
    static void unpack() throws IOException {
        installed = Files.createDirectory(base.resolve("Program Files"));
        Run.shell(
                        "\"$1/scripts/package\" portable | grep tar.gz | xargs -d '\\n' tar -C \"$2\" --strip-components=1 -xf",
                        Needs.ROOT,
                        installed)
                .succeeded();
    }

    @Test
    void listsVerifiesAndExtractsTheEnginesBuild() throws Exception {
        EngineBuild build = EngineBuild.copyTo(temp);
        List<String> opening = List.of(Wine.path(build.paks()), "--keys", "keys.txt");

        assertThat(pakfs("ls", opening).quietly())
                .isEqualTo(
                        Run.pakfs("ls", build.paks(), "--keys", build.keyFile()).quietly());
        assertThat(pakfs("verify", opening).quietly()).contains(": ok");
        pakfs("extract", opening, "-o", "out\\all files").succeeded();

        assertThat(EngineBuild.manifestOf(temp.resolve("out/all files"))).hasSameElementsAs(build.manifest());
    }

    @Test
    void decodesEveryCodecAndLaysAPatchOverItsBase() throws IOException {
        List<Codec> codecs = List.of(Codec.ZLIB, Codec.GZIP, Codec.ZSTD, Codec.LZ4);
        for (Codec codec : codecs) {
            sample(codec + ".pak")
                    .codec(codec)
                    .file("G/地图/" + codec, Sample.prose(200_000, 1))
                    .write();
        }
        sample("a.pak").file("G/a.ini", "base").write();
        sample("a_P.pak").file("g/A.ini", "patch\r\n\u001a").write();
        Files.writeString(Files.createDirectories(temp.resolve("out/G/地图")).resolve("Zstd"), "in the way");

        pakfs("extract", "Paks", "-o", "out").quietly();

        for (Codec codec : codecs) {
            assertThat(temp.resolve("out/G/地图/" + codec)).hasBinaryContent(Sample.prose(200_000, 1));
        }
        assertThat(pakfs("cat", "G\\a.ini", "Paks").quietly()).isEqualTo("patch\r\n\u001a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pak", "utoc"})
    void packsAFolderAndFindsWhatChanged(String extension) throws IOException {
        Path file = Files.createDirectories(temp.resolve("files/G/Config")).resolve("a.ini");
        Files.write(file.resolveSibling("same.bin"), Sample.prose(200_000, 2));
        Files.writeString(file, "old");
        pakfs("pack", "files", "-o", "old." + extension).succeeded();
        // The second time, the output is there already.
        pakfs("pack", "files", "-o", "new." + extension).succeeded();
        Files.writeString(file, "newer");
        pakfs("pack", "files", "-o", "new." + extension).succeeded();

        Outcome diff = pakfs("diff", "old." + extension, "new." + extension);

        assertThat(Run.pakfs("cat", "G/Config/same.bin", temp.resolve("new." + extension))
                        .bytes())
                .isEqualTo(Sample.prose(200_000, 2));
        assertThat(Run.pakfs("cat", "G/Config/a.ini", temp.resolve("new." + extension))
                        .quietly())
                .isEqualTo("newer");
        assertThat(diff.code()).isEqualTo(1);
        assertThat(diff.out()).contains("G/Config/a.ini").doesNotContain("same.bin");
    }

    @Test
    void patchesPublishesAndReports() throws IOException {
        sample("a.pak")
                .file("G/Config/a.ini", "old")
                .file("G/Config/b.ini", "same")
                .write();
        Sample.at(temp.resolve("New"), "a.pak")
                .file("G/Config/a.ini", "newer")
                .file("G/Config/b.ini", "same")
                .write();
        Files.writeString(temp.resolve("open.log"), "\"../../../G/Config/a.ini\" 1\r\n");

        pakfs("snapshot", "Paks", "-o", "old.snapshot").succeeded();
        pakfs("patch", "old.snapshot", "New", "-o", "Patch").succeeded();
        pakfs("publish", "New", "Published").succeeded();
        pakfs("report", "open.log", "Paks", "--html", "run.html").succeeded();

        assertThat(cat("G/Config/a.ini", temp.resolve("Patch"))).isEqualTo("newer");
        assertThat(pakfs("cat", "G/Config/a.ini", "Published").quietly()).isEqualTo("newer");
        assertThat(temp.resolve("run.html")).content().contains("a.ini");
    }

    @Test
    void readsAUrlAndThenItsCopyInTheDiskCache() throws IOException {
        sample("a.pak").file("G/a", "from afar").write();
        try (var site = new Site(Site.Server.NGINX, temp)) {
            String url = site.copy(paks, "Paks") + "/a.pak";

            assertThat(pakfs("cat", "G/a", url, "--cache-dir", "cache").quietly())
                    .isEqualTo("from afar");
            assertThat(pakfs("cat", "G/a", url, "--cache-dir", "cache", "--offline")
                            .quietly())
                    .isEqualTo("from afar");
        }
    }

    @Test
    void aMountIsRefusedInOneLine() throws IOException {
        sample("a.pak").file("G/a", "a").write();

        // From drive C, since on Z Wine shows Linux's own /proc.
        batch("cd /d C:\\\r\n" + command("mount", Wine.path(paks), "mnt")).failed(5, "WinFsp");
    }

    @Test
    void extractsAllButTheNamesThatWindowsDoesNotAllow() throws Exception {
        List<String> refused = List.of("G/aux.txt", "G/NUL", "G/com1/a", "G/good.", "G/what?");
        Sample sample = sample("a.pak").file("G/good", "good").file("G/auxiliary", "good");
        refused.forEach(name -> sample.file(name, "bad"));
        sample.write();

        Outcome outcome = pakfs("extract", "Paks", "-o", "out");

        assertThat(outcome.code()).isEqualTo(5);
        assertThat(outcome.err().lines())
                .hasSameSizeAs(refused)
                .allMatch(line -> line.contains("Windows does not allow"));
        assertThat(EngineBuild.manifestOf(temp.resolve("out"))).hasSize(2);
        assertThat(temp.resolve("out/G/good")).hasContent("good");
    }

    @Test
    void theLauncherPassesOnExitCodes() throws IOException {
        sample("a.pak").encrypted(1).file("G/a", "a").write();

        pakfs("cat", "G/a", "Paks").failed(4, "a.pak");
        pakfs("ls", "C:\\no such").failed(3, "no such");
        batch("set JAVA_HOME=C:\\nowhere\r\n" + command("ls", "Paks")).failed(5, "JAVA_HOME");
    }

    @Test
    void doctorFindsEveryCodecWorking() throws IOException {
        assertThat(pakfs("doctor").quietly()).contains("ok    system      Windows", "ok    zstd", "WinFsp");
    }

    @Test
    void theLibraryReadsTheEnginesBuild() throws IOException {
        EngineBuild build = EngineBuild.copyTo(temp);

        Outcome hashes = Wine.run(
                Wine.jdk().resolve("bin/java.exe"),
                "-cp",
                Wine.path(installed) + "\\lib\\pakfs\\cli\\*",
                Wine.path(Needs.ROOT.resolve("tests/src/test/embedder/src/main/java/Hashes.java")),
                Wine.path(build.paks()),
                Wine.path(build.keyFile()));

        assertThat(hashes.quietly().lines()).containsExactlyInAnyOrderElementsOf(build.manifest());
    }

    private Outcome pakfs(Object... arguments) throws IOException {
        return batch(command(arguments));
    }

    private static String command(Object... arguments) {
        return "\""
                + String.join("\" \"", Run.words(Wine.path(installed.resolve("bin/pakfs.cmd")), List.of(arguments)))
                + '"';
    }

    /** From a batch file in the test's folder, with no {@code call}: Wine 8's turns every failure into 1. */
    private Outcome batch(String lines) throws IOException {
        Path script = Files.writeString(
                temp.resolve("test.cmd"),
                String.join(
                        "\r\n", "@echo off", "cd /d \"%~dp0\"", "set JAVA_HOME=" + Wine.path(Wine.jdk()), lines, ""));
        return Wine.run("cmd", "/c", Wine.path(script));
    }
}
