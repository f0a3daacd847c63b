package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Browser;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest extends PackTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"UE5_8/IoStore", "UE6_0/IoStore", "UE5_8/LegacyPak"})
    void theEnginesZlibAndOodleBuildsHaveOneContent(String format) {
        Path builds = Needs.shared().resolve("fixtures/" + format + "/Tagged");

        for (List<?> trust : List.of(List.of(), List.of("--verify"))) {
            assertThat(run("diff", builds.resolve("Zlib"), builds.resolve("Oodle"), trust)
                            .quietly())
                    .startsWith("No content changed")
                    .contains("compressed differently");
        }
    }

    @Test
    void eachFileOfABloatedPatchGetsItsCauseAndItsCost() {
        bloatedBuild();

        JsonObject diff = diff(paks.resolve("a.pak"), paks);
        run("patch", paks.resolve("a.pak"), paks, "-o", at("out")).quietly();

        assertThat(statuses(diff))
                .containsExactly("changed G/Maps/large", "renamed G/new name", "changed G/edited", "identical G/same");
        assertThat(field(diff.get("causes"), "cause")).containsExactly("small-edit", "renamed", "identical");
        assertThat(sum(diff.get("files"), "cost")).isEqualTo(bytesIn(at("out")));
        Outcome text = run("diff", paks.resolve("a.pak"), paks);
        assertThat(text.code()).isEqualTo(1);
        assertThat(text.out())
                .containsSubsequence(
                        "0 added, 0 removed, 2 changed, 1 renamed",
                        bytesIn(at("out")) + " bytes",
                        "as after an edit",
                        "By folder",
                        "G/Maps/",
                        "barely changed  G/Maps/large  (16 of 1000000 bytes differ)",
                        "(was G/old name)",
                        "takes 7000 bytes in a_P.pak");
        assertThat(statuses(diff(paks.resolve("a.pak"), paks.resolve("a_P.pak"), "--partial")))
                .contains("identical G/same");
    }

    @Test
    void maxSizeAloneDecidesTheExitCode() {
        bloatedBuild();
        long size = diff(paks.resolve("a.pak"), paks).get("patchSize").getAsLong();

        run("diff", paks.resolve("a.pak"), paks, "--max-size", size).quietly();
        run("diff", paks.resolve("a.pak"), paks, "--max-size", size - 1).failed(1, size + " bytes", "--max-size");
    }

    @Test
    void repackedAndMovedFilesAreNoChangeOfContent() {
        byte[] bytes = Sample.prose(9000, 1);
        sample("a.pak")
                .codec(Codec.ZLIB)
                .file("packed", bytes)
                .file("moved", "m")
                .file("edited", "1")
                .write();
        sample("b.pak").file("stays", "s").write();
        Sample.at(at("new"), "a.pak")
                .codec(Codec.LZ4)
                .file("edited", "2")
                .file("PACKED", bytes)
                .write();
        Sample.at(at("new"), "b.pak").file("moved", "m").file("stays", "s").write();

        for (Path old : List.of(paks, snapshot(paks))) {
            assertThat(statuses(diff(old, at("new"))))
                    .containsExactly("changed edited", "recompressed PACKED", "moved moved");
        }
        JsonObject ofSnapshots = diff(snapshot(paks), snapshot(at("new")));
        assertThat(statuses(ofSnapshots)).hasSize(3);
        assertThat(ofSnapshots.get("estimated").getAsBoolean()).isTrue();
    }

    @Test
    void aRenamedPackageIsKnownByItsDataItsNameOrItsImporter() throws IOException {
        pack(
                packages(
                        "old",
                        Map.of("/Game/ByData", 1, "/Game/Here/ByName", 2, "/Game/ByImporter", 3, "/Game/Gone", 4),
                        "/Game/ByImporter"),
                "-o",
                paks.resolve("a.utoc"));
        Path next = packages(
                "new",
                Map.of("/Game/Data2", 1, "/Game/There/ByName", 12, "/Game/Importer2", 13, "/Game/Fresh", 14),
                "/Game/Importer2");

        JsonObject diff = diff(paks, next);

        assertThat(statuses(diff))
                .containsExactlyInAnyOrder(
                        "renamed G/Content/Data2.uasset",
                        "renamed G/Content/There/ByName.uasset",
                        "renamed G/Content/Importer2.uasset",
                        "added G/Content/Fresh.uasset",
                        "removed G/Content/Gone.uasset",
                        "changed G/Content/User.uasset");
        assertThat(field(diff.get("causes"), "text"))
                .anyMatch(text -> text.contains("hash of its name") && text.endsWith("1 importer: /Game/User."));
        assertThat(statuses(diff(snapshot(paks), next))).contains("renamed G/Content/Importer2.uasset");
    }

    @Test
    void whenNearlyEverythingChangedItSaysWhatThatPointsTo() throws IOException {
        pack(numbered("old", "f", 0, 20), "-o", paks.resolve("a.pak"), "--engine", "4.27");
        pack(numbered("cooked", "f", 100, 19), "-o", at("engine.pak"), "--engine", "5.8");

        assertThat(run("diff", paks, at("engine.pak")).out()).contains("from pak 11 to pak 12", "new engine version");
        assertThat(run("diff", paks, numbered("other", "g", 100, 20)).out()).contains("Few paths", "wrong baseline");
        assertThat(run("diff", paks, numbered("edits", "f", 100, 2)).out()).contains("--partial");
        assertThat(run("diff", paks, at("edits"), "--partial").out()).doesNotContain("Nearly everything");
    }

    @Test
    void aFewChangedBytesPointToTheCookOnlyInManyPackages() throws IOException {
        Path old = stamped("old", 0);

        assertThat(field(diff(old, stamped("two", 2)).get("causes"), "cause")).containsExactly("small-edit");
        assertThat(run("diff", old, at("two")).out()).doesNotContain("deterministic");
        assertThat(run("diff", old, stamped("three", 3)).out())
                .contains("barely changed: 3 files", "not deterministic");
    }

    @Test
    void aNewEngineIsTheFirstCauseAndNoByteCountsTwice() {
        String build = "/IoStore/Tagged/Oodle";
        Path fixtures = Needs.shared().resolve("fixtures");

        JsonObject diff = diff(fixtures.resolve("UE5_8" + build), fixtures.resolve("UE6_0" + build));

        assertThat(field(diff.get("causes"), "cause"))
                .startsWith("format-version")
                .contains("nearly-everything", "barely-changed");
        assertThat(field(diff.get("causes"), "text")).noneMatch(text -> text.contains("deterministic"));
        assertThat(diff.getAsJsonArray("causes").asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .filter(cause -> cause.get("inPatch").getAsBoolean())
                        .mapToLong(cause -> cause.get("size").getAsLong())
                        .sum())
                .isBetween(1L, diff.get("patchSize").getAsLong());
    }

    @Test
    void aChangedGlobalContainerIsTheFirstCause() {
        for (String build : List.of("old", "new")) {
            Sample.at(at(build), "global.utoc")
                    .chunk(ChunkId.of(0, 5), null, "scripts of " + build)
                    .write();
            Sample.at(at(build), "a.pak")
                    .file("G/" + build, Sample.noise(9000, 1))
                    .write();
        }

        assertThat(field(diff(at("old"), at("new")).get("causes"), "cause"))
                .containsExactly("global-container", "renamed");
    }

    /** Five files, of which the first few have one byte changed. */
    private Path stamped(String folder, int changed) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (int i = 0; i < 5; i++) {
            byte[] bytes = Sample.noise(1000, i);
            bytes[0] ^= (byte) (i < changed ? 1 : 0);
            files.put("G/" + i + ".uexp", bytes);
        }
        return folder(folder, files);
    }

    @Test
    void storedHashesCountOnlyIfTheyAreBlake3AndVerifyTrustsNone() throws IOException {
        String path = "G/Content/A.ubulk";
        Path files = folder("files", Map.of(path, Sample.noise(5000, 1)));
        pack(files, "-o", at("sha1.utoc"), "--engine", "4.27");
        pack(files, "-o", at("blake3.utoc"), "--engine", "5.3");
        byte[] bytes = Files.readAllBytes(at("blake3.ucas"));
        bytes[100] ^= 1;
        Files.write(at("blake3.ucas"), bytes);

        assertThat(statuses(diff(at("sha1.utoc"), files))).isEmpty();
        assertThat(statuses(diff(at("blake3.utoc"), files))).isEmpty();
        assertThat(statuses(diff(at("blake3.utoc"), files, "--verify"))).containsExactly("changed " + path);
    }

    @Test
    void buildsThatNoPatchCanJoinStillHaveADiff() throws IOException {
        legacy("a.pak", SamplePackage.of("/Game/A"));

        Outcome outcome = run("diff", paks, packages("new", Map.of("/Game/A", 1), "/Game/A"));

        assertThat(outcome.out()).contains("1 added, 0 removed, 1 changed", "about");
        assertThat(outcome.err()).contains("estimates", "cannot load from a pak");
    }

    @Test
    void aDamagedOrNewerSnapshotIsRefused() throws IOException {
        zen("a.utoc", SamplePackage.of("/Game/A"));
        byte[] bytes = Files.readAllBytes(snapshot(paks));
        Path file = at("bad.snapshot");

        for (int at = 30; at < bytes.length; at += 7) {
            byte[] flipped = bytes.clone();
            flipped[at] ^= 0x01;
            run("diff", Files.write(file, flipped), paks).failed(3, "bad.snapshot", "damaged");
            run("diff", Files.write(file, Arrays.copyOf(bytes, at - 15)), paks).failed(3, "bad.snapshot", "damaged");
        }
        bytes[16] = 3;
        run("diff", Files.write(file, bytes), paks).failed(3, "version 3", "newer pakfs");
    }

    /** What users have stored opens in every later release, so these bytes never change. */
    @Test
    void aSnapshotOfVersion1StillOpens() throws IOException {
        Path file = Files.write(at("first.snapshot"), Base64.getMimeDecoder().decode("""
                cGFrZnMgc25hcHNob3QNCgEAAAAfiwgAAAAAAAD/Y2RnZmBgMDRl4AJSenr6EARkMwIhAwMrEEflZCYxcLEK/IcCJgY0kO6Y1BKr
                oeQPkmAD4kS9gsRsIM2Mpo4RSrOD1ZSW5CcDhWCKYtprC+2ea8wAGeIAxHnO+Z6sSOLoliIDGyjNgiQGMkcIiN31nfPzSlLzSvQd
                9UqTSnOywX7yy89LBbsHZj2MnrZEtajz5+vTJ73/eKrnd75t/3EykPHCVW3nienBriBjOcBmJupl5mUiTEL2HYwWL9O/ezNzSfCk
                2NTCqsPvFgkrbMtGcTUAvv9vnnsBAAA=
                """));

        run("patch", file, folder("new", Map.of("G/Content/A.ubulk", "new", "G/a.ini", "a")), "-o", at("out"), KEY)
                .quietly();

        assertThat(Run.pakfs("ls", at("out"), KEY).lines()).containsExactly("G/Content/A.ubulk");
        assertThat(names(at("out"))).contains("a_0_P.utoc");
        assertThat(Run.pakfs("info", at("out"), KEY).out()).contains("AES-CTR");
    }

    @Test
    void thePageDrawsFiltersAndShowsNamesAsText() {
        bloatedBuild();
        String hostile = "G/<img src=x onerror=alert(1)>";
        sample("a_1_P.pak").file(hostile, "x").write();
        assertThat(run("diff", paks.resolve("a.pak"), paks, "--html", at("diff.html"))
                        .code())
                .isEqualTo(1);

        try (var browser = new Browser()) {
            browser.open(at("diff.html"));
            browser.screenshot("diff");

            assertThat(browser.texts("#headline")).singleElement().asString().startsWith("The patch takes 10");
            assertThat(browser.texts(".cause strong")).containsExactly("small edit", "renamed", "identical");
            assertThat(browser.texts("#files .window .row")).hasSize(5).anyMatch(row -> row.contains(hostile));
            browser.actions().moveToElement(browser.find("#map")).click().perform();
            assertThat(browser.texts("#crumbs button")).containsExactly("all", "G", "Maps");
            assertThat(browser.texts("#files .window .row"))
                    .singleElement()
                    .asString()
                    .contains("G/Maps/large");
            browser.find("#crumbs button").click();
            browser.find("#search").sendKeys("old name");
            assertThat(browser.texts("#files .window .row"))
                    .singleElement()
                    .asString()
                    .contains("renamed");
            browser.find("#grouping option[value=folders]").click();
            assertThat(browser.texts("#groups .window .row"))
                    .singleElement()
                    .asString()
                    .endsWith("1G");
            browser.assertNoErrors();
        }
    }

    /** A real edit, a large file that differs in 16 bytes, an identical file and a renamed one. */
    private void bloatedBuild() {
        byte[] large = Sample.noise(1_000_000, 1);
        sample("a.pak")
                .file("G/edited", "before")
                .file("G/Maps/large", large)
                .file("G/same", Sample.noise(7000, 2))
                .file("G/old name", Sample.noise(30_000, 3))
                .write();
        IntStream.range(0, 16).forEach(i -> large[i * 60_000] ^= 1);
        sample("a_P.pak")
                .file("G/edited", "after!")
                .file("G/Maps/large", large)
                .file("G/same", Sample.noise(7000, 2))
                .file("G/new name", Sample.noise(30_000, 3))
                .delete("G/old name")
                .write();
    }

    /** Each with the data of its seed, and one more that imports a package. */
    private Path packages(String folder, Map<String, Integer> seeds, String imported) throws IOException {
        Map<String, byte[]> files = new HashMap<>(
                Map.of(SamplePackage.path("/Game/User"), zenBytes(SampleZenHeader.UE5_6, 0, "/Game/User", imported)));
        seeds.forEach((name, seed) -> files.put(SamplePackage.path(name), zenBytes(SampleZenHeader.UE5_6, seed, name)));
        return folder(folder, files);
    }

    private Path numbered(String folder, String prefix, int first, int count) throws IOException {
        return folder(
                folder,
                IntStream.range(0, count)
                        .boxed()
                        .collect(Collectors.toMap(i -> prefix + i, i -> "text " + (first + i))));
    }

    private static List<String> statuses(JsonObject diff) {
        List<String> paths = field(diff.get("files"), "path");
        List<String> statuses = field(diff.get("files"), "status");
        return IntStream.range(0, paths.size())
                .mapToObj(i -> statuses.get(i) + " " + paths.get(i))
                .toList();
    }
}
