package dev.pakfs.tests.report;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest extends PackageTestBase {
    private static final SamplePackage[] GAME = {
        SamplePackage.of("/Game/Town", "/Game/House", "/Game/Gone"),
        SamplePackage.of("/Game/House", "/Game/Brick"),
        SamplePackage.of("/Game/Brick"),
        SamplePackage.of("/Game/Desert", "/Game/Brick")
    };

    @Test
    void sumsPackagesAndBytesByContainerAndFolder() throws IOException {
        sample("a.utoc")
                .file("G/Content/Maps/Town.umap", new byte[100])
                .file("G/Content/Maps/Town.ubulk", new byte[1000])
                .file("G/Content/Maps/Deep/Cave.umap", new byte[20])
                .file("G/Content/Guns/Rifle.uasset", new byte[5])
                .chunk(ChunkId.of(7, 9), null, "a shader, which no log names")
                .write();
        sample("a_P.utoc").file("G/Content/Guns/Rifle.uasset", new byte[7]).write();
        sample("a.pak").file("G/Config/Game.ini", new byte[3]).write();
        Path log = log("open.log", "G/Config/Game.ini", "G/Content/Maps/Town.umap", "G/Content/Guns/Rifle.uasset");

        assertThat(Run.pakfs("report", log, paks).succeeded().out()).isEqualTo("""
                Loaded:     2 of 3 packages, 3 of 5 files, 110 B of 1.1 KiB
                Untouched:  1 of 3 packages, 2 of 5 files, 1020 B of 1.1 KiB

                             Loaded            Untouched
                packages       size  packages       size  Container
                       1      100 B         1     1020 B  a.utoc
                       1        7 B         0        0 B  a_P.utoc
                       0        3 B         0        0 B  a.pak

                             Loaded            Untouched
                packages       size  packages       size  Folder
                       1      100 B         1     1020 B  G/Content/Maps
                       1        7 B         0        0 B  G/Content/Guns
                       0        3 B         0        0 B  G/Config
                """);
        JsonObject json = report(log, paks, "--depth", 4);
        assertThat(json.keySet())
                .containsExactly(
                        "logs",
                        "total",
                        "containers",
                        "patchNeverLoaded",
                        "missing",
                        "folders",
                        "packages",
                        "patchCheck",
                        "patchUnknown");
        assertThat(json.getAsJsonObject("total").get("loaded"))
                .hasToString("{\"packages\":2,\"files\":3,\"size\":110,\"storedSize\":110}");
        assertThat(field(json.get("folders"), "name")).contains("G/Content/Maps", "G/Content/Maps/Deep");
        assertThat(json.getAsJsonArray("packages").get(2))
                .hasToString("{\"name\":\"/Game/Maps/Town\",\"container\":\"a.utoc\",\"use\":\"loaded\",\"size\":1100,"
                        + "\"loadedSize\":100,\"runs\":1,\"order\":2,\"why\":\"requested\",\"by\":null}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.utoc", "a.pak"})
    void saysWhyEachPackageLoadedAsWhyDoes(String container) throws IOException {
        packages(container, GAME);
        Path log = Files.write(
                temp.resolve("GameOpenOrder.log"),
                List.of("\"/Game/Town\" 1", "\"/Game/Brick\" 2", "\"/Game/House\" 3"));

        JsonObject json = report(log, paks);

        assertThat(rows(json, "packages", "name", "why", "by"))
                .containsExactly(
                        "/Game/Brick importedByLater /Game/House",
                        "/Game/Desert null null",
                        "/Game/House imported /Game/Town",
                        "/Game/Town requested null");
        assertThat(Run.pakfs("why", "/Game/Brick", paks, "--log", log).lines())
                .containsExactly("/Game/Town", "/Game/House", "/Game/Brick");
        assertThat(field(json.get("missing"), "by")).containsExactly("/Game/Town");
    }

    @Test
    void listsPatchContentThatNeverLoadedOrNeverCould() throws IOException {
        sample("a.pak").file("G/base", "1").file("G/twice", "1").write();
        sample("a_1_P.pak")
                .file("G/used", "1")
                .file("G/idle", "22")
                .file("G/twice", "333")
                .write();
        sample("a_2_P.pak").file("G/twice", "4444").delete("G/base").write();
        Path log = log("open.log", "G/used", "G/twice");

        assertThat(rows(report(log, paks), "patchNeverLoaded", "path", "container", "size", "overriddenBy"))
                .containsExactly("G/twice a_1_P.pak 3 a_2_P.pak", "G/idle a_1_P.pak 2 null");
        assertThat(Run.pakfs("report", log, paks).succeeded().out())
                .contains("Patch content never loaded: 2 files, 5 B", "G/twice  (a_1_P.pak, overridden by a_2_P.pak)");
    }

    @Test
    void theCheckFailsUntilSomeRunLoadsEveryFileOfThePatch() throws IOException {
        sample("a.pak").file("G/base", "1").write();
        sample("a_1_P.pak").file("G/one", "1").file("G/two", "22").write();
        Path first = trace("'op':'open','path':'G/one'");

        Run.pakfs("report", first, paks, "--check").failed(1, "a_1_P.pak", "G/two", "1 patch file");
        assertThat(report(first, paks).get("patchCheck").getAsString()).isEqualTo("neverLoaded");

        Outcome both = Run.pakfs("report", first, log("second.log", "G/two"), paks, "--check", "--json");
        assertThat(both.succeeded().out()).contains("\"patchCheck\":\"loaded\"", "\"patchNeverLoaded\":[]");
        assertThat(both.err()).contains("does not mark candidates");
    }

    @Test
    void candidatesMakeTheAnswerUnknownAndNeverAnEmptyList() throws IOException {
        sample("a.pak").file("G/base", "1").write();
        sample("a_1_P.pak").file("G/one", "1").file("G/two", "22").write();
        Path trace = trace("'op':'open','path':'G/one'", "'op':'open','path':'G/two','candidate':true");

        Outcome check = Run.pakfs("report", trace, paks, "--check", "--json");

        check.failed(1, "a_1_P.pak", "unknown", "--exact");
        JsonObject json = check.json().getAsJsonObject();
        assertThat(json.get("patchCheck").getAsString()).isEqualTo("unknown");
        assertThat(rows(json, "patchNeverLoaded", "path", "loaded")).containsExactly("G/two unknown");
        assertThat(rows(json, "patchUnknown", "path")).containsExactly("G/two");
        assertThat(Run.pakfs("report", trace, paks).succeeded().out())
                .contains("Patch content never loaded: unknown", "G/two  (a_1_P.pak)");
    }

    @Test
    void theCheckCanBeKeptToTheNewestPatch() throws IOException {
        Path base = sample("a.pak").file("G/a", "0").write();
        sample("a_1_P.pak").file("G/a", "1").file("G/older", "1").write();
        sample("a_2_P.pak").file("G/a", "2").write();
        Path trace = trace("'op':'open','path':'G/a'");

        Run.pakfs("report", trace, paks, "--check").failed(1, "a_1_P.pak", "2 patch files");
        Run.pakfs("report", trace, paks, "--check", "--patch", "_2_p").quietly();
        Run.pakfs("report", trace, paks, "--check", "--patch", "_3_P").failed(2, "--patch", "_3_P");
        assertThat(Run.pakfs("report", trace, base, "--check").succeeded().err())
                .contains("nothing to check");
    }

    @Test
    void listsWhatWasMissingButNotWhatLiesBesideTheContainers() throws IOException {
        paks = temp.resolve("Staged/G/Content/Paks");
        zen("a.utoc", GAME);
        sample("a.pak").file("G/Config/Old.ini", "old").write();
        sample("a_P.pak").delete("G/Config/Old.ini").write();
        Files.writeString(paks.resolveSibling("Intro.mp4"), "loose");
        Path trace = trace(
                "'op':'open','path':'Game.sh','staged':true",
                "'op':'open','path':'G/Content/Town.uasset'",
                "'op':'read','file':'G/Content/Paks/a.ucas','offset':0,'length':9",
                "'op':'open','path':'g/content/INTRO.mp4'",
                "'op':'open','path':'G/Saved/Config/Input.ini'",
                "'op':'open','path':'G/Content/Other.uasset'",
                "'op':'missing','container':null,'path':'G/Config/Old.ini'",
                "'op':'missing','container':null,'path':'G/Content/Outro.mp4'",
                "'op':'missing','container':null,'path':'G/Content/Desert.uasset'",
                "'op':'ofALaterRelease','path':'x'");

        for (Path source : List.of(paks, temp.resolve("Staged"))) {
            Outcome report = Run.pakfs("report", trace, source, "--json").succeeded();

            assertThat(rows(report.json().getAsJsonObject(), "missing", "name", "reason"))
                    .containsExactly(
                            "G/Config/Old.ini deleted",
                            "/Game/Gone imported",
                            "G/Content/Other.uasset unmatched",
                            "G/Content/Outro.mp4 notFound");
            assertThat(report.err()).contains("2 of its 5 lines name nothing in this build");
        }
    }

    @Test
    void candidatesStayApartUntilALogIsCertainOfThem() throws IOException {
        zen("a.utoc", GAME);
        Path trace = trace(
                "'op':'open','path':'G/Content/Town.uasset','candidate':true",
                "'op':'read','path':'G/Content/Town.uasset','offset':0,'length':9",
                "'op':'open','path':'G/Content/House.uasset','candidate':true");
        Path unmarked = log("open.log", "G/Content/House.uasset");

        Outcome text = Run.pakfs("report", trace, paks).succeeded();

        assertThat(text.out()).contains("Loaded:     0 of 4 packages", "Candidates: 2 of 4 packages");
        assertThat(text.err()).hasLineCount(1).contains("Record with --exact");
        assertThat(Run.pakfs("report", unmarked, paks).err()).contains("does not mark candidates");
        assertThat(rows(report(trace, unmarked, paks), "packages", "use", "runs"))
                .containsExactly("untouched 0", "untouched 0", "loaded 2", "candidate 1");
    }

    @Test
    void anOverriddenCopyInAWindowMakesNoCandidateOfThePatch() throws IOException {
        zen("a.utoc", GAME);
        zen("a_P.utoc", GAME[2], GAME[3]);
        Path trace = trace(
                "'path':'G/Content/Brick.uasset','container':'a.utoc','candidate':true",
                "'path':'G/Content/Desert.uasset','container':'a.utoc','candidate':true",
                "'path':'G/Content/Brick.uasset','container':'a_P.utoc','candidate':true");

        assertThat(Run.pakfs("report", trace, paks, "--json").quietly()).contains("\"unmatched\":0");
        assertThat(rows(report(trace, paks), "patchNeverLoaded", "path")).containsExactly("G/Content/Desert.uasset");
    }

    @Test
    void aChunkThatWasLoggedByItsIdIsFoundUnderItsName() throws IOException {
        zen("a.utoc", GAME);
        ChunkId id = ChunkTypes.UE5.idOf("G/Content/House.uasset");
        Path order = temp.resolve("order.log");

        assertThat(rows(report(log("open.log", ".chunks/" + id), paks, "--order", order), "packages", "name", "use"))
                .contains("/Game/House loaded", "/Game/Town untouched");
        assertThat(order).hasContent("\"../../../G/Content/House.uasset\" 1");
    }

    @Test
    void anOrderFileKeepsWhatLoadsTogetherTogetherAndSharedFilesFirst() throws IOException {
        Sample pak = sample("a.pak");
        List.of("boot", "menu", "t1", "t2", "d1", "d2", "Both.uasset", "Both.uexp", "Both.ubulk", "never", "a\"b")
                .forEach(name -> pak.file("G/Content/" + name, name));
        pak.write();
        Path town = log("town.log", "G/Content/boot", "G/Content/t1", "G/Content/menu", "G/Content/t2");
        Path desert = log("desert.log", "g/content/BOOT", "G/Content/d1", "G/Content/menu", "G/Content/d2");
        Path engine = Files.writeString(temp.resolve("engine.log"), "\"/Game/Both\" 1\nG/Content/a\"b\n");
        Path order = temp.resolve("GameOpenOrder.log");

        Outcome merge = Run.pakfs("report", town, desert, engine, paks, "--order", order);

        assertThat(merge.succeeded().err()).contains("1 of 9 are left out");
        assertThat(Files.readString(order)).isEqualTo("""
                "../../../G/Content/boot" 1
                "../../../G/Content/menu" 2
                "../../../G/Content/t1" 3
                "../../../G/Content/t2" 4
                "../../../G/Content/d1" 5
                "../../../G/Content/d2" 6
                "../../../G/Content/Both.uasset" 7
                "../../../G/Content/Both.uexp" 8
                """);
    }

    @Test
    void logsSavedByWindowsToolsReadTheSame() throws IOException {
        sample("a.pak")
                .file("G/Caf\u00e9 2", "1")
                .file("G/it's 10", "22")
                .file("G/c", "333")
                .write();
        String plain = "\"../../../G/it's 10\" 1\n\"../../../G/Caf\u00e9 2\" 2\n";
        String windows = plain.replace('/', '\\').replace("\n", "\r\n");
        Path log = temp.resolve("open.log");
        Path order = temp.resolve("order.log");

        for (byte[] bytes : List.of(
                plain.strip().getBytes(UTF_8),
                ("\uFEFF" + windows).getBytes(UTF_8),
                ("\uFEFF" + windows).getBytes(UTF_16LE),
                ("\uFEFF" + windows).getBytes(UTF_16BE),
                windows.getBytes(UTF_16LE),
                windows.getBytes("windows-1252"),
                "\"D:\\Builds\\1.0\\G\\Caf\u00e9 2\" 9\n\n// sorted by name\n\"G/it's 10\" 3\n".getBytes(UTF_8),
                "\"\"\"G/it's 10\"\" 1\",,\n,,\nG/Caf\u00e9 2;2;\n".getBytes(UTF_8),
                "\u201CG/it's 10\u201D\n'G/Caf\u00e9 2'\n".getBytes(UTF_8))) {
            Run.pakfs("report", Files.write(log, bytes), paks, "--order", order, "--json")
                    .quietly();

            assertThat(Files.readString(order)).isEqualTo(plain);
        }
    }

    @Test
    void aTraceThatWasCutOffOrMadeWithOtherSourcesSaysSo() throws IOException {
        zen("a.utoc", GAME);
        Path trace = trace("'op':'open','path':'G/Content/Town.uasset','container':'Paks/a_1_P.utoc'");
        Files.writeString(trace, Files.readString(trace) + "{\"v\":1,\"ti");

        Outcome report = Run.pakfs("report", trace, paks).succeeded();

        assertThat(report.err()).contains("1 of its 2 lines name nothing", "read from a_1_P.utoc");
        assertThat(report.out()).contains("Loaded:     1 of 4 packages").doesNotContain("\"ti");
    }

    @Test
    void aTraceThatAnotherToolRewroteStillCounts() throws IOException {
        sample("a.pak").file("G/a", "1").file("G/b", "2").file("G/c", "3").write();
        Path trace = Files.writeString(temp.resolve("trace.jsonl"), """
                {"op": " Open ", "path": "G/a", "time": "2026-01-02 10:00:01Z"}
                {"op": "OPEN", "path": "G/b", "time": "2026-01-02T11:00:02.5+0100", "candidate": "True"}
                {"op": "open", "path": "G/c", "time": "2026-01-02 10:00:03"}
                """);
        Path page = temp.resolve("page.html");

        assertThat(Run.pakfs("report", trace, paks, "--html", page).succeeded().out())
                .contains("Loaded:     0 of 0 packages, 2 of 3 files");
        assertThat(Files.readString(page)).contains("\"timelines\":[[[0,1,0,0],[1,1,1,1500000],[2,1,0,2000000]]]");

        Files.writeString(trace, "{\"path\": \"G/a\", \"time\": 1767348001}");
        assertThat(rows(report(trace, paks), "logs", "trace", "unmatched")).containsExactly("false 0");
        Run.pakfs("report", Files.writeString(trace, "[\n{\"path\": \"G/a\"}\n]"), paks)
                .failed(3, "JSON array");
    }

    @Test
    void longListsAreCutShortUnlessAllIsGiven() throws IOException {
        Sample pak = sample("a_P.pak");
        IntStream.range(0, 21).forEach(i -> pak.file("G/" + i, "x"));
        pak.write();
        Path log = log("open.log", "G/0");

        assertThat(Run.pakfs("report", log, paks).succeeded().out()).contains("and 8 more; --all shows them");
        assertThat(Run.pakfs("report", log, paks, "--all").lines())
                .filteredOn(line -> line.contains("  G/"))
                .hasSize(20);
    }

    @Test
    void badInputGetsOneLineAndLosesNothing() throws IOException {
        Path pak = sample("a.pak").file("G/a", "a").write();
        byte[] shipped = Files.readAllBytes(pak);
        Path log = log("open.log", "G/a");
        Path page = Files.writeString(temp.resolve("page.html"), "earlier");

        Run.pakfs("report", paks, log).failed(2, "Paks: it is no log");
        Run.pakfs("report", log, log).failed(2, "SOURCE");
        Run.pakfs("report", log, paks, "--depth", 0).failed(2, "--depth");
        Run.pakfs("report", log, paks, "--order", log).failed(2, "open.log", "also named");
        Run.pakfs("report", log, paks, "--order", page, "--html", page).failed(2, "page.html", "also named");
        Run.pakfs("report", temp.resolve("none.log"), paks).failed(3, "none.log", "no such file");
        Run.pakfs("report", log("empty.log"), paks).failed(3, "empty.log", "no file");
        Run.pakfs("report", log("other.log", "H/a", "H/b"), paks, "--html", page)
                .failed(3, "other.log", "none of its 2 lines");
        Run.pakfs("report", Files.write(temp.resolve("noise.log"), Sample.noise(9999, 1)), paks)
                .failed(3, "noise.log");
        Run.pakfs("report", trace("'v':2,'op':'open','path':'G/a'"), paks).failed(3, "later format");
        Run.pakfs("report", log, paks, "--html", pak).failed(5, "a.pak", "source");
        Run.pakfs("report", log, paks, "--html", temp.resolve("none/page.html")).failed(5, "page.html");
        assertThat(pak).hasBinaryContent(shipped);
        assertThat(page).hasContent("earlier");
        assertThat(log).hasContent("\"../../../G/a\" 1");
    }

    private Path log(String name, String... paths) throws IOException {
        return Files.write(
                temp.resolve(name),
                IntStream.range(0, paths.length)
                        .mapToObj(i -> "\"../../../" + paths[i] + "\" " + (i + 1))
                        .toList());
    }

    /** An event is the fields of its line, with single quotes. */
    private Path trace(String... events) throws IOException {
        return Files.write(
                temp.resolve("trace.jsonl"),
                List.of(events).stream()
                        .map(event -> "{" + event.replace('\'', '"') + ",\"time\":\"2026-01-01T00:00:00Z\"}")
                        .toList());
    }

    private static JsonObject report(Object... arguments) {
        return Run.pakfs("report", List.of(arguments), "--json")
                .succeeded()
                .json()
                .getAsJsonObject();
    }

    /** Some fields of each row of an array, as one line. */
    private static List<String> rows(JsonObject json, String array, String... fields) {
        return IntStream.range(0, json.getAsJsonArray(array).size())
                .mapToObj(row -> List.of(fields).stream()
                        .map(name -> String.valueOf(field(json.get(array), name).get(row)))
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
