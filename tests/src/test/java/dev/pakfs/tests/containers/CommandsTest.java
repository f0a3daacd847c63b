package dev.pakfs.tests.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.cli.Main;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest extends FolderTestBase {
    private Path out;

    @BeforeEach
    void nameOutput() {
        out = temp.resolve("out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mount",
                "unmount",
                "status",
                "ls",
                "cat",
                "extract",
                "info",
                "which",
                "conflicts",
                "verify",
                "inspect",
                "deps",
                "why",
                "check",
                "unused",
                "layer",
                "run",
                "report",
                "pack",
                "snapshot",
                "diff",
                "patch",
                "publish",
                "doctor"
            })
    void everyCommandHasHelpWithExamplesAndAPlaceInTheManual(String command) throws IOException {
        String help = Run.pakfs(command, "--help").quietly();
        String manual = "";
        try (Stream<Path> pages = Files.list(Needs.ROOT.resolve("docs"))) {
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                manual += Files.readString(page);
            }
        }

        assertThat(help).containsSubsequence("Usage: pakfs " + command, "Examples:", "  pakfs " + command);
        assertThat(Run.pakfs("--help").quietly()).contains("  " + command + " ");
        assertThat(manual).contains("## " + command);
        assertThat(manual)
                .contains(Pattern.compile("--[a-z-]+")
                        .matcher(help)
                        .results()
                        .map(option -> option.group())
                        .toList());
    }

    @Test
    void eachKindOfMistakeHasItsExitCode() throws IOException {
        sample("a.pak").file("d/a", "a").write();

        Run.pakfs("cat", "b", paks).failed(1, "b: no such file");
        Run.pakfs("cat", "d", paks).failed(1, "folder");
        Run.pakfs("extract", paks, "-o", out, "--include", "*.none").failed(1, "*.none");
        Run.pakfs("unmount", temp).failed(1, "no build is mounted");
        Run.pakfs().failed(2, "command");
        Run.pakfs("list").failed(2, "list is not a command");
        Run.pakfs("ls").failed(2, "SOURCE");
        Run.pakfs("ls", paks, "--cache-size", "much").failed(2, "512M");
        Run.pakfs("ls", temp.resolve("nowhere")).failed(3, "nowhere", "no such file");
        Run.pakfs("ls", Files.createDirectory(temp.resolve("empty"))).failed(3, "no containers");
        Run.pakfs("extract", paks, "-o", paks.resolve("a.pak/out")).failed(5, "a.pak/out");
        assertThat(out).doesNotExist();
    }

    @Test
    void theJsonFieldsAreAsDocumented() {
        sample("a.pak")
                .codec(Codec.ZLIB)
                .file("a", Sample.prose(999, 1))
                .delete("b")
                .write();

        assertThat(first(Run.pakfs("ls", paks, "--json")).keySet())
                .containsExactly("path", "size", "storedSize", "codec", "container");
        assertThat(first(Run.pakfs("info", paks, "--json")).toString())
                .contains(
                        "\"name\":\"a.pak\"",
                        "\"priority\":3",
                        "\"version\":\"11\"",
                        "\"codecs\":[\"zlib\"]",
                        "\"files\":1",
                        "\"deleteRecords\":1",
                        "\"size\":999");
        assertThat(first(Run.pakfs("verify", paks, "--json")).toString()).contains("\"ok\":true", "\"entries\":1");
        assertThat(Run.pakfs("which", "A", paks, "--json").quietly())
                .startsWith("{\"path\":\"a\",\"winner\":\"a.pak\",\"tie\":false,\"layers\":[");
        assertThat(Run.pakfs("extract", paks, "-o", out, "--json").quietly())
                .contains("\"files\":1,\"size\":999,\"errors\":[]");
        assertThat(Run.pakfs("conflicts", paks, "--json").quietly()).isEqualTo("[]\n");
    }

    @Test
    void extractWritesTheMergedFilesLargeOnesToo() {
        byte[] large = Sample.prose(5_000_001, 1);
        sample("base.pak")
                .codec(Codec.ZSTD)
                .file("d/large", large)
                .file("d/a", "old")
                .file("empty", "")
                .write();
        sample("a_P.utoc").file("d/a", "new").write();

        assertThat(Run.pakfs("extract", paks, "-o", out).quietly()).startsWith("Extracted 3 files");

        assertThat(out.resolve("d/large")).hasBinaryContent(large);
        assertThat(out.resolve("d/a")).hasContent("new");
        assertThat(out.resolve("empty")).isEmptyFile();
    }

    @Test
    void severalExtractsMayFillOneFolderAtOnce() throws Exception {
        Sample pak = sample("a.pak");
        IntStream.range(0, 2000).forEach(i -> pak.file(i + "/d/e/f", "x"));
        pak.write();

        Callable<Outcome> extract = () -> Run.pakfs("extract", paks, "-o", out);
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Future<Outcome>> extracts = threads.invokeAll(Collections.nCopies(4, extract));
        threads.shutdown();

        for (Future<Outcome> each : extracts) {
            assertThat(each.get().quietly()).startsWith("Extracted 2000 files");
        }
    }

    @Test
    void aDamagedFileLeavesItsEarlierCopyAndTheRestIsExtracted() throws IOException {
        ContainerEdits.flip(
                sample("a.pak")
                        .codec(Codec.ZLIB)
                        .file("bad", Sample.prose(5_000_000, 1))
                        .file("good", "good")
                        .write(),
                1_000_000);
        Files.writeString(Files.createDirectory(out).resolve("bad"), "earlier");

        Run.pakfs("extract", paks, "-o", out).failed(3, "a.pak", "cannot read bad", "damaged");

        assertThat(out.toFile().list()).containsOnly("bad", "good");
        assertThat(out.resolve("bad")).hasContent("earlier");
    }

    @ParameterizedTest
    @CsvSource({"a.pak, a.pak", "a.utoc, a.ucas"})
    void damageThatOnlyAHashShowsIsCaught(String name, String data) throws IOException {
        sample(name).file("a", "precious").write();
        sample("a_P.pak").file("b", "b").write();
        ContainerEdits.replace(paks.resolve(data), "precious", "previous");

        Run.pakfs("verify", paks).failed(1, data, "cannot read a", "not match");
        Run.pakfs("cat", "a", paks).failed(3, "not match");
        Run.pakfs("extract", paks, "-o", out, "--verify").failed(3, "not match");
        assertThat(cat("a", "--no-verify")).isEqualTo("previous");
    }

    @Test
    void aNameThatTheDiskRefusesCostsOnlyItsFile() {
        Sample pak = sample("a.pak").file("0" + "长".repeat(90), "x");
        IntStream.range(1, 50).forEach(i -> pak.file("f" + i, "x"));

        Outcome extract = Run.pakfs("extract", pak.write(), "-o", out);

        extract.failed(5, "too long");
        assertThat(extract.out()).startsWith("Extracted 49 of 50 files");
        assertThat(out.toFile().list()).hasSize(49);
    }

    @Test
    void extractFollowsNoLinkAndOverwritesNoSource() throws IOException {
        Path pak = sample("a.pak").file("a.pak", "x").file("d/a", "x").write();
        Path elsewhere = Files.createDirectory(temp.resolve("elsewhere"));
        Files.createSymbolicLink(Files.createDirectory(out).resolve("d"), elsewhere);
        byte[] before = Files.readAllBytes(pak);

        Run.pakfs("extract", pak, "-o", out).failed(5, "link");
        Run.pakfs("extract", pak, "-o", paks).failed(5, "would change a source");

        assertThat(elsewhere).isEmptyDirectory();
        assertThat(pak).hasBinaryContent(before);
    }

    @Test
    void oodleGoesThroughTheLibraryThatTheUserNames() throws IOException {
        var marked = new Compressor(Codec.OODLE, plain -> new byte[] {plain[0]});
        sample("a.pak")
                .with(options -> options.withCompressor(marked))
                .file("a", "xxxx")
                .write();
        Path source = Files.writeString(temp.resolve("fill.c"), """
                long OodleLZ_Decompress(const char *in, long length, char *out, long size) {
                  for (long i = 0; i < size; i++) out[i] = in[length - 1];
                  return size;
                }
                """);
        Path library = temp.resolve("libfill.so");
        Run.program("cc", "-shared", "-fPIC", "-o", library, source).quietly();

        Run.pakfs("cat", "a", paks).failed(3, "Oodle");
        assertThat(cat("a", "--oodle-library", library)).isEqualTo("xxxx");
        assertThat(Run.program("env", "PAKFS_OODLE=" + library, Run.LAUNCHER, "cat", "a", paks)
                        .quietly())
                .isEqualTo("xxxx");
        Run.pakfs("cat", "a", paks, "--oodle-library", source).failed(3, "fill.c", "built-in decoder");
    }

    @Test
    void theJdkAloneDecryptsAndInflatesWhereTheSystemHasNoLibraries() {
        sample("a.pak")
                .codec(Codec.ZLIB)
                .encrypted(1)
                .file("a", Sample.prose(200_000, 1))
                .write();
        List<String> bare = List.of("env", "PAKFS_JAVA_OPTS=-Dpakfs.systemLibraries=false");

        assertThat(Run.program(bare, Run.LAUNCHER, "cat", "a", paks, "--key", Sample.hex(1))
                        .bytes())
                .isEqualTo(Sample.prose(200_000, 1));
    }

    @Test
    void aProgressBarShowsOnATerminalOnly() {
        sample("a.pak").file("a", Sample.prose(100_000, 1)).write();
        var err = new ByteArrayOutputStream();

        Main.run(Run.words("verify", paks), OutputStream.nullOutputStream(), err, true);

        assertThat(err.toString(UTF_8)).contains("verify 100%");
        assertThat(Run.pakfs("verify", paks).err()).isEmpty();
    }

    @Test
    void theLauncherWorksFromAnyFolderAndCopesWithItsOutput() {
        sample("a.pak").encrypted(1).file("a", Sample.prose(3_000_000, 1)).write();
        String prefix = "cd \"$1\"; export PAKFS_KEYS=$3; set -o pipefail; \"$2\" cat a a.pak ";

        assertThat(Run.shell(prefix + "| head -c 3", paks, Run.LAUNCHER, Sample.hex(1))
                        .quietly())
                .isEqualTo("abc");
        Run.shell(prefix + ">/dev/full", paks, Run.LAUNCHER, Sample.hex(1)).failed(5, "standard output", "space");
    }

    @Test
    void longJsonAndPagesCopeWithTheirOutputToo() throws IOException {
        Sample many = sample("a.pak");
        for (int i = 0; i < 3000; i++) {
            many.file("G/Content/Folder" + i + "/File.uasset", "a");
        }
        many.write();
        Sample.at(temp, "old.pak").file("G/b", "b").write();
        Files.writeString(temp.resolve("log"), "G/Content/Folder1/File.uasset\n");

        for (String command : List.of("diff old.pak Paks --no-store --max-size 1G", "report log Paks")) {
            String prefix = "cd \"$1\"; set -o pipefail; \"$2\" " + command + " --json ";
            assertThat(Run.shell(prefix + "2>/dev/null | head -c 1", temp, Run.LAUNCHER)
                            .quietly())
                    .isEqualTo("{");
            Outcome full = Run.shell(prefix + ">/dev/full", temp, Run.LAUNCHER);
            assertThat(full.code()).isEqualTo(5);
            assertThat(full.err()).contains("standard output: No space");

            Outcome page = Run.shell("cd \"$1\"; ulimit -f 20; \"$2\" " + command + " --html page", temp, Run.LAUNCHER);
            assertThat(page.code()).isEqualTo(5);
            assertThat(page.err()).contains("page: cannot be written");
        }
    }

    private static JsonObject first(Outcome outcome) {
        return outcome.succeeded().json().getAsJsonArray().get(0).getAsJsonObject();
    }
}
