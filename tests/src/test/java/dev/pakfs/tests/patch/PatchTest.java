package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.codec.Codec;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatchTest extends PackTestBase {
    private static final String A = "G/Content/A.uasset";
    private static final String BULK = "G/Content/A.ubulk";

    /** Each pair has other versions, codecs and keys, and the new build is packed otherwise than the old, or loose. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void theOldBuildWithItsPatchMountsEqualToTheNew(int seed) throws IOException {
        var random = new SplittableRandom(seed);
        boolean ioStore = seed % 2 == 0;
        String engine = (ioStore ? List.of("4.27", "5.3", "6.0") : List.of("4.22", "5.8", "6.0")).get(seed / 2 % 3);
        SampleZenHeader layout = !ioStore
                ? null
                : List.of(SampleZenHeader.UE4_26, SampleZenHeader.UE5_3, SampleZenHeader.UE5_6)
                        .get(seed / 2 % 3);
        String name = ioStore ? "Game.utoc" : "Game.pak";
        Map<String, byte[]> files = new TreeMap<>();
        for (int i = 0; i < 25; i++) {
            addUnit(files, i, layout, random);
        }
        pack(folder("v0", files), "-o", paks.resolve(name), "--engine", engine, options(random));

        // The second patch goes over the first.
        for (int version = 1; version <= 2; version++) {
            edit(files, layout, random);
            Path wanted = folder("v" + version, files);
            Path source = random.nextBoolean() ? wanted : at("new" + version + "/" + name);
            if (!source.equals(wanted)) {
                pack(wanted, "-o", source, "--engine", engine, options(random));
            }
            Path snapshot = snapshot(paks, KEY);
            JsonObject diff = diff(paks, source, KEY);
            Path other = at("from-snapshot" + version);
            run("patch", snapshot, source, "-o", other, KEY).succeeded();

            JsonObject patch = run("patch", paks, source, "-o", paks, KEY, "--json")
                    .succeeded()
                    .json()
                    .getAsJsonObject();

            assertThat(hashes(paks)).containsAllEntriesOf(hashes(other));
            assertThat(List.of(
                            patch.get("storedSize").getAsLong(),
                            diff.get("patchSize").getAsLong(),
                            sum(diff.get("files"), "cost"),
                            sum(diff.get("packages"), "cost"),
                            sum(diff.get("folders"), "cost")))
                    .containsOnly(bytesIn(other));
            assertThat(extracted(paks, KEY)).isEqualTo(hashes(wanted));
        }
        Needs.fuse();
        mount(paks, KEY);
        assertThat(hashes(mnt)).isEqualTo(hashes(at("v2")));
        unmount();
        judge(paks, Sample.hex(1), 0);
    }

    @Test
    void aPatchHasTheFormatOfItsBaseAndANameAboveAll() throws IOException {
        Path paks = at("G/Content/Paks");
        Sample.at(paks, "G-Windows.pak")
                .version(PakVersion.V6)
                .codec(Codec.GZIP)
                .mountPoint("../../../G/Content/")
                .encrypted(1)
                .file("a", Sample.prose(900, 1))
                .file("b", "b")
                .file("c", "c")
                .write();
        Sample.at(paks, "~mods/Mod_41_P.pak")
                .version(PakVersion.V6)
                .file("G/Content/a", "mod")
                .write();
        Path next = folder("new", Map.of("G/Content/a", Sample.prose(900, 2), "G/Content/b", "b"));

        run("patch", paks, next, "-o", at("out"), KEY).quietly();

        assertThat(names(at("out"))).containsExactly("G-Windows_42_P.pak");
        assertThat(Run.pakfs("info", at("out"), KEY).out()).contains("6", "gzip", "../../../G/Content/", "AES-ECB");
        assertThat(extracted(paks, at("out"), KEY)).isEqualTo(hashes(next));
        run("patch", snapshot(paks, KEY), next, "-o", at("out"), "--key", Sample.hex(2))
                .failed(4, "Paks.snapshot", "does not match");
    }

    @Test
    void thePatchOfTheEnginesSampleHasTheEnginesOwnData() throws IOException {
        Path fixture = Needs.shared().resolve("fixtures/UE5_8/Patch/IoStore");
        String data = "CUE4ParseFixtures-PatchBase_0_P.ucas";

        run("patch", fixture.resolve("CUE4ParseFixtures-PatchBase.utoc"), fixture, "-o", at("out"))
                .succeeded();

        assertThat(at("out/" + data)).hasSameBinaryContentAs(fixture.resolve(data));
    }

    @Test
    void partialRemovesNothingAndShipsWholePackages() throws IOException {
        sample("a.pak")
                .file(A, "header")
                .file("G/Content/A.uexp", "exports")
                .file("G/same", "same")
                .file("G/other", "other")
                .write();
        Path edits = folder("edits", Map.of("G/Content/A.uexp", "edited", "G/same", "same"));

        run("patch", paks, edits, "--partial", "-o", at("out")).quietly();

        assertThat(Run.pakfs("ls", at("out")).lines()).containsExactly(A, "G/Content/A.uexp");
        assertThat(extracted(paks, at("out"))).isEqualTo(extracted(paks, edits));
        assertThat(run("patch", snapshot(paks), edits, "--partial", "-o", at("out"))
                        .succeeded()
                        .err())
                .contains("lacks", A);
    }

    @Test
    void itSaysWhatItCannotRemoveAndWhatASignedGameRefuses() throws IOException {
        sample("a.utoc")
                .add(SamplePackage.of("/Game/A"), SampleZenHeader.UE5_6)
                .file(BULK, "bulk")
                .chunk(ChunkId.of(7, 9), null, "shader")
                .write();
        sample("a.pak").file("G/a.ini", "a").write();
        Files.writeString(paks.resolve("a.sig"), "signature");
        Path next = folder("new", Map.of("G/b.ini", "b"));

        for (Path old : List.of(paks, snapshot(paks))) {
            Outcome outcome = run("patch", old, next, "-o", at("out")).succeeded();

            assertThat(outcome.err())
                    .contains(
                            "IoStore cannot express a removal, so 2 files will stay visible: " + A + ", " + BULK,
                            "signed");
            assertThat(Run.pakfs("ls", paks, at("out")).lines()).containsExactly(A, BULK, "G/b.ini");
        }
        Path ancient = Sample.at(at("ancient"), "a.pak")
                .version(PakVersion.V5)
                .file("G/a.ini", "a")
                .write();
        assertThat(run("patch", ancient, next, "-o", at("out5")).succeeded().err())
                .contains("a pak of version 5 cannot express a removal");
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.25", "5.3", "6.0"})
    void aFileMayBecomeAFolderAndAFolderAFile(String engine) throws IOException {
        pack(folder("old", Map.of("G/a", "file", "G/b/c", "below")), "-o", paks.resolve("a.pak"), "--engine", engine);
        Path next = folder("new", Map.of("G/A/x", "inside", "G/b", "plain"));

        run("patch", paks, next, "-o", at("out")).quietly();
        pack(at("out"), "-o", paks.resolve("merged_P.pak"));

        assertThat(ls()).containsExactly("G/a/x", "G/b");
        assertThat(cat("G/b")).isEqualTo("plain");
        judge(paks, Sample.hex(1), 0);
    }

    @Test
    void aFileThatOutgrowsThePartitionsOfTheBaseStillShips() throws IOException {
        pack(folder("old", Map.of(BULK, "small")), "-o", paks.resolve("a.utoc"), "--partition-size", "4K");
        Path next = folder("new", Map.of(BULK, Sample.noise(9000, 1)));

        run("patch", paks, next, "-o", paks).quietly();

        assertThat(extracted(paks)).isEqualTo(hashes(next));
    }

    @Test
    void newShadersAreShippedUnderTheirIds() {
        sample("a.utoc").chunk(ChunkId.of(7, 9), null, "old").write();
        Sample.at(at("new"), "b.utoc")
                .chunk(ChunkId.of(7, 9), null, "old")
                .chunk(ChunkId.of(8, 9), null, "new")
                .write();

        assertThat(run("patch", snapshot(paks), at("new"), "-o", paks)
                        .succeeded()
                        .out())
                .contains("Packed 1 file");

        assertThat(cat(".chunks/" + ChunkId.of(8, 9))).isEqualTo("new");
    }

    @Test
    void aPatchThatWouldNotGiveTheNewBuildIsNotWritten() {
        sample("a.utoc").file(BULK, "old").write();
        // The right path under another id overrides nothing.
        Sample.at(at("new"), "a.utoc").chunk(ChunkId.of(1, 2), BULK, "new").write();

        run("patch", paks, at("new"), "-o", at("out")).failed(1, "a_0_P.utoc", "other bytes for " + BULK);

        assertThat(at("out")).isEmptyDirectory();
    }

    @Test
    void twoFoldersGiveAPakAndEqualBuildsGiveNothing() throws IOException {
        Path old = folder("old", Map.of("a", "1", "b", "2"));
        Path next = folder("new", Map.of("a", "3"));
        pack(old, "-o", paks.resolve("old.pak"));

        assertThat(run("patch", old, paks, "-o", at("none")).quietly()).contains("no patch");
        run("patch", old, next, "-o", paks).quietly();

        assertThat(at("none")).doesNotExist();
        assertThat(extracted(paks)).isEqualTo(hashes(next));
        run("patch", old, snapshot(next), "-o", at("none")).failed(2, "new.snapshot", "no data");
    }

    private static List<?> options(SplittableRandom random) {
        return List.of(
                KEY,
                "--codec",
                List.of("zlib", "zstd", "none").get(random.nextInt(3)),
                "--block-size",
                random.nextBoolean() ? "64K" : "16K",
                random.nextBoolean() ? List.of("--encrypt") : List.of());
    }

    /** A plain file, or a package with its files. With no layout it is a legacy one. */
    private static void addUnit(
            Map<String, byte[]> files, int number, SampleZenHeader layout, SplittableRandom random) {
        String name = "/Game/F" + number % 4 + "/P" + number;
        String stem = SamplePackage.path(name).replace(".uasset", "");
        String imported = "/Game/F0/P" + 4 * random.nextInt(6);
        if (number % 3 == 2) {
            files.put("G/Config/" + number + ".ini", bytes(random));
            return;
        } else if (layout == null) {
            files.put(stem + ".uasset", SampleLegacyHeader.UE4_27.write(SamplePackage.of(name, imported), false));
            files.put(stem + ".uexp", bytes(random));
        } else {
            files.put(stem + ".uasset", zenBytes(layout, random.nextLong(), name, imported));
        }
        if (random.nextBoolean()) {
            files.put(stem + ".ubulk", bytes(random));
        }
    }

    private static void edit(Map<String, byte[]> files, SampleZenHeader layout, SplittableRandom random) {
        for (String path : List.copyOf(files.keySet())) {
            byte[] bytes = files.get(path).clone();
            int fate = random.nextInt(10);
            if (fate == 0 && bytes.length > 0) {
                bytes[bytes.length - 1] ^= 1;
                files.put(path, bytes);
            } else if (fate <= 3 && (layout == null || path.endsWith(".ini"))) {
                files.remove(path);
                if (fate == 1) {
                    files.put(path.replace("G/", "G/Moved/"), bytes);
                }
            }
        }
        random.ints(6, 0, 40).forEach(number -> addUnit(files, number, layout, random));
    }

    private static byte[] bytes(SplittableRandom random) {
        int size = random.nextInt(8) == 0 ? 0 : random.nextInt(random.nextBoolean() ? 300 : 150_000);
        return random.nextInt(4) == 0 ? Sample.noise(size, random.nextLong()) : Sample.prose(size, random.nextLong());
    }
}
