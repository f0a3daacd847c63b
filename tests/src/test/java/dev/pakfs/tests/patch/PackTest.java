package dev.pakfs.tests.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackTest extends PackTestBase {
    private static final String A = "G/Content/A.ubulk";

    @Test
    void everyEngineCodecAndCipherReadsBackAndPassesTheIndependentReader() throws IOException {
        Path files = folder("files", assorted());
        List<String> codecs = List.of("zlib", "gzip", "none", "zstd", "lz4");
        int turn = 0;
        for (String engine : List.of(
                "4.3", "4.20", "4.21", "4.22", "4.25", "4.26", "4.27", "5.0", "5.1", "5.3", "5.4", "5.5", "5.8", "6.0",
                "6.0")) {
            boolean hasIoStore = turn >= 5;
            for (String name : hasIoStore ? List.of("p.pak", "i.utoc") : List.of("p.pak")) {
                Path output = at("out/" + turn + "/" + name);
                pack(
                        files,
                        "-o",
                        output,
                        "--engine",
                        engine,
                        "--codec",
                        codecs.get(turn % 5),
                        KEY,
                        turn % 2 == 0 || turn == 13 ? List.of("--encrypt") : List.of(),
                        turn % 3 == 0 ? List.of("--block-size", "256K") : List.of(),
                        name.endsWith("utoc") && turn > 7 ? List.of("--partition-size", "1250K") : List.of());

                assertThat(extracted(output, KEY)).as("%s", output).isEqualTo(hashes(files));
            }
            turn++;
        }
        judge(at("out"), Sample.hex(1), 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.pak", "x.utoc"})
    void theBytesDependOnNeitherThreadsNorTheStoreAndAnEditChangesTheIvs(String name) throws IOException {
        Path files = folder("files", assorted());
        List<?> options = List.of("--engine", "6.0", "--encrypt", KEY);

        pack(files, "-o", at("one/" + name), options, "--threads", 1, "--no-store");
        pack(files, "-o", at("cold/" + name), options, "--threads", 7);
        JsonObject warm = pack(files, "-o", at("warm/" + name), options, "--threads", 3);

        assertThat(warm.get("hitRate").getAsDouble()).isEqualTo(1);
        assertThat(hashes(at("cold"))).isEqualTo(hashes(at("one"))).isEqualTo(hashes(at("warm")));

        byte[] bytes = Sample.noise(4096, 1);
        List<byte[]> encrypted = new ArrayList<>();
        for (int last = 0; last < 2; last++) {
            bytes[4095] = (byte) last;
            pack(folder("small", Map.of(A, bytes)), "-o", at(name), options);
            encrypted.add(Arrays.copyOfRange(Files.readAllBytes(at(name.replace("utoc", "ucas"))), 100, 132));
        }
        assertThat(encrypted.get(0)).isNotEqualTo(encrypted.get(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.pak", "x.utoc"})
    void equalFilesAreStoredOnce(String name) throws IOException {
        byte[] bytes = Sample.noise(1_500_000, 1);
        Path files = folder("files", Map.of(A, bytes, "G/Content/B.ubulk", "between", "G/Content/C.ubulk", bytes));

        JsonObject result = pack(files, "-o", at("out/" + name));

        assertThat(result.get("sharedFiles").getAsInt()).isEqualTo(1);
        assertThat(bytesIn(at("out")))
                .isEqualTo(result.get("storedSize").getAsLong())
                .isLessThan(1_510_000);
        assertThat(extracted(at("out"))).isEqualTo(hashes(files));
    }

    @Test
    void aRepackCompressesOnlyWhatChangedAndARenameStillHits() throws IOException {
        byte[] bytes = Sample.prose(10 << 16, 1);
        pack(folder("old", Map.of(A, bytes)), "-o", at("old.utoc"));
        bytes[70_000] ^= 1;
        // The first block goes too, so that the others lie elsewhere in the chunk.
        Path renamed = folder("new", Map.of("G/Content/B.ubulk", Arrays.copyOfRange(bytes, 1 << 16, 9 << 16)));

        assertThat(run("pack", renamed, "-o", at("new.utoc")).lines())
                .contains("Blocks: 1 compressed, 7 from the store (hit rate 87.5%), 0 copied as stored");
        assertThat(extracted(at("new.utoc"))).isEqualTo(hashes(renamed));
        assertThat(pack(renamed, "-o", at("new.utoc"), "--level", 1)
                        .get("blocksFromStore")
                        .getAsInt())
                .isZero();
    }

    @Test
    void aDamagedStoreEntryIsNoticedAndRedone() throws IOException {
        Path files = folder("files", Map.of(A, Sample.prose(10 << 16, 1)));
        pack(files, "-o", at("first/x.pak"));
        Path values = at("store")
                .resolve(names(at("store")).stream()
                        .filter(name -> name.endsWith(".values"))
                        .findFirst()
                        .orElseThrow());
        byte[] bytes = Files.readAllBytes(values);
        bytes[1000] ^= 1;
        Files.write(values, bytes);

        assertThat(pack(files, "-o", at("second/x.pak")).get("blocksCompressed").getAsInt())
                .isEqualTo(1);
        assertThat(hashes(at("second"))).isEqualTo(hashes(at("first")));
        assertThat(pack(files, "-o", at("second/x.pak")).get("blocksCompressed").getAsInt())
                .isZero();
    }

    @Test
    void anEncryptedBuildLeavesNoPlainBytesInTheStore() throws IOException {
        byte[] bytes = Sample.noise(5000, 1);
        String telltale = new String(bytes, 2000, 32, ISO_8859_1);
        Path files = folder("files", Map.of(A, bytes));

        pack(files, "-o", at("x.pak"), "--encrypt", KEY);
        assertThat(storeText()).doesNotContain(telltale);
        pack(files, "-o", at("x.pak"));
        assertThat(storeText()).contains(telltale);
    }

    @Test
    void patchesMergeIntoTheirBaseWithTheirBlocksCopied() throws IOException {
        sample("a.pak")
                .version(PakVersion.V9)
                .codec(Codec.LZ4)
                .mountPoint("../../../G/")
                .encrypted(1)
                .file("z", Sample.prose(200_000, 1))
                .file("gone", "x")
                .file("b", Sample.prose(900, 2))
                .file("a", "a")
                .write();
        sample("a_P.pak")
                .codec(Codec.LZ4)
                .file("G/z", Sample.prose(100_000, 3))
                .delete("G/gone")
                .write();

        JsonObject merged = pack(paks, "-o", at("m.pak"), "--encrypt", KEY);
        JsonObject converted = pack(paks, "-o", at("c.pak"), "--codec", "zlib", KEY);

        assertThat(merged.get("blocksCopied").getAsInt()).isEqualTo(4);
        assertThat(merged.get("deleteRecords").getAsInt()).isZero();
        assertThat(converted.get("blocksCompressed").getAsInt()).isEqualTo(4);
        assertThat(extracted(at("m.pak"), KEY)).isEqualTo(extracted(paks, KEY)).isEqualTo(extracted(at("c.pak")));
        assertThat(Run.pakfs("info", at("m.pak"), KEY).out()).contains("9", "lz4", "../../../G/", "AES-ECB");
        assertThat(storedOrder(at("c.pak"))).containsExactly("G/z", "G/b", "G/a");
    }

    @Test
    void patchesThatMergeWithoutTheirBaseKeepTheirDeleteRecords() {
        Sample.at(at("patches"), "a_1_P.pak")
                .delete("gone")
                .file("short-lived", "1")
                .write();
        Sample.at(at("patches"), "a_2_P.pak")
                .delete("short-lived")
                .file("new", "2")
                .write();
        sample("a.pak")
                .file("gone", "0")
                .file("short-lived", "0")
                .file("kept", "0")
                .write();

        pack(at("patches"), "-o", paks.resolve("a_2_P.pak"));

        assertThat(ls()).containsExactly("kept", "new");
    }

    @Test
    void aFolderLiesBelowTheMountPointUnlessItHoldsIt() throws IOException {
        pack(folder("inner", Map.of("A.txt", "a")), "-o", at("inner.pak"), "--mount-point", "..\\..\\..\\G\\Content");
        pack(folder("whole", Map.of("G/Content/A.txt", "a")), "-o", at("whole.pak"), "--mount-point", "G/Content/");

        assertThat(Run.pakfs("ls", at("inner.pak")).lines()).containsExactly("G/Content/A.txt");
        assertThat(at("inner.pak")).hasSameBinaryContentAs(at("whole.pak"));
        run("pack", at("inner.pak"), "-o", at("x.pak"), "--mount-point", "../../../H/")
                .failed(2, "G/Content/A.txt", "../../../H/");
    }

    @Test
    void filesLieAsTheOrderFileMeetsThemHoweverItWasSaved() throws IOException {
        Path files = folder(
                "files",
                Map.of(
                        "G/a.ini",
                        "1",
                        "G/é.ini",
                        "2",
                        "G/z.ini",
                        "3",
                        "G/Content/P.uasset",
                        "4",
                        "G/Content/P.uexp",
                        "5"));
        String log = "\"../../../G/z.ini\" 1\n\"/Game/P\" 2\n\"..\\..\\..\\G\\é.ini\" 3\n";

        for (byte[] saved : asWindowsSaves(log)) {
            pack(files, "-o", at("x.pak"), "--order", Files.write(at("open.log"), saved));

            assertThat(storedOrder(at("x.pak")))
                    .containsExactly("G/z.ini", "G/Content/P.uasset", "G/Content/P.uexp", "G/é.ini", "G/a.ini");
        }
    }

    @Test
    void aResponseFileGivesDestinationsAndSwitchesHoweverItWasSaved() throws IOException {
        folder(
                "cook",
                Map.of(
                        "my é.bin",
                        Sample.prose(5000, 1),
                        "raw.bin",
                        Sample.prose(5000, 2),
                        "more/x/y.txt",
                        "y",
                        "secret",
                        "hush hush"));
        sample("base.pak").file("G/Old.txt", "old").write();
        String lines = "\"" + at("cook/my é.bin") + "\" \"../../../G/Packed.bin\" -Compress\n\n"
                + "cook\\raw.bin\t..\\..\\..\\G\\Raw.bin\n"
                + "\"cook\\more\\*.*\" \"../../../G/More/\"\n"
                + "\"cook/secret\" \"../../../G/\" -encrypt -rehydrate\n"
                + "\"../../../G/Old.txt\" -delete";
        Set<Map<String, String>> results = new HashSet<>();

        for (byte[] saved : asWindowsSaves(lines)) {
            run("pack", "--response", Files.write(at("list.txt"), saved), "-o", paks.resolve("base_P.pak"), KEY)
                    .quietly();
            results.add(hashes(paks));
        }

        assertThat(results).hasSize(1);
        assertThat(ls(KEY)).containsExactly("G/More/x/y.txt", "G/Packed.bin", "G/Raw.bin", "G/secret");
        assertThat(field(Run.pakfs("ls", paks, KEY, "--json").json(), "codec"))
                .containsExactly("none", "zlib", "none", "none");
        assertThat(cat("G/secret", KEY)).isEqualTo("hush hush");
        assertThat(Files.readString(paks.resolve("base_P.pak"), ISO_8859_1)).doesNotContain("hush");
    }

    @Test
    void aBadResponseLineIsNamed() throws IOException {
        folder("cook", Map.of("a", "a", "b", "b"));
        Map<String, String> faults = Map.of(
                "\"cook/a\" \"G/a", "a quote is not closed",
                "cook/a G/my file", "double quotes",
                "cook/none G/none", "cook/none does not exist",
                "cook/a ../../..", "names no file");
        for (var fault : faults.entrySet()) {
            Files.writeString(at("list.txt"), "cook/b G/b\n" + fault.getKey());
            run("pack", "--response", at("list.txt"), "-o", at("x.pak"))
                    .failed(3, "list.txt: line 2", fault.getValue());
        }
        Files.writeString(at("list.txt"), "cook/b G/b\ncook/a g/B");
        run("pack", "--response", at("list.txt"), "-o", at("x.pak")).failed(5, "g/B in line 2", "G/b in line 1");
        assertThat(at("x.pak")).doesNotExist();
    }

    @Test
    void excludeLeavesOutWhatMatchesAndWarnsOfASlip() throws IOException {
        Path files = folder(
                "files",
                Map.of("G/a.ini", "a", "G/Art/b.PSD", "b", "G/.git/HEAD", "c", A, "d", "G/Content/A.uptnl", "e"));

        assertThat(pack(files, "-o", paks.resolve("a.pak"), "--exclude", "*.psd", "--exclude", ".git")
                        .get("notes")
                        .toString())
                .contains("left out 2 files");
        assertThat(ls()).containsExactly("G/Content/A.ubulk", "G/Content/A.uptnl", "G/a.ini");
        assertThat(run("pack", files, "-o", at("x.pak"), "--exclude", "*.bak", "--exclude", "*.uptnl")
                        .succeeded()
                        .err())
                .contains("*.bak: it matches no file", "only some files of a package, and kept " + A);
        run("pack", files, "-o", at("y.pak"), "--exclude", "G").failed(3, "nothing to pack", "--exclude");
    }

    @Test
    void aRootKeepsWhatItReachesAndAllThatIsNoPackage() {
        Sample store = sample("a.utoc")
                .file("G/Content/B.ubulk", "b")
                .file("G/Content/C.ubulk", "c")
                .chunk(ChunkId.of(7, 9), null, "shader");
        Stream.of(
                        SamplePackage.of("/Game/A", "/Game/B"),
                        SamplePackage.of("/Game/B"),
                        SamplePackage.of("/Game/C", "/Game/B"))
                .forEach(cooked -> store.add(cooked, SampleZenHeader.UE5_6));
        store.write();
        sample("a.pak").file("G/Config/a.ini", "a").write();

        assertThat(run("pack", paks, "-o", at("out/a.utoc"), "--root", "/Game/A")
                        .succeeded()
                        .err())
                .contains("1 of 3 packages");

        assertThat(Run.pakfs("ls", at("out")).lines())
                .containsExactly("G/Config/a.ini", "G/Content/A.uasset", "G/Content/B.uasset", "G/Content/B.ubulk");
        assertThat(Run.pakfs("cat", ".chunks/" + ChunkId.of(7, 9), at("out")).out())
                .isEqualTo("shader");
    }

    @Test
    void mistakesInTheOptionsAreNamedBeforeAnythingIsWritten() throws IOException {
        Path files = folder("files", Map.of(A, Sample.noise(9000, 1)));
        Path pak = at("out/x.pak");

        run("pack", "-o", pak).failed(2, "--response");
        run("pack", files, "-o", at("out/x.zip")).failed(2, ".pak or .utoc");
        run("pack", files, "-o", pak, "--engine", "5.9").failed(2, "--engine", "5.0 to 5.8");
        run("pack", files, "-o", at("out/x.utoc"), "--engine", "4.25").failed(2, "no IoStore");
        run("pack", files, "-o", pak, "--codec", "brotli").failed(2, "zlib");
        run("pack", files, "-o", pak, "--codec", "oodle").failed(2, "no Oodle encoder");
        run("pack", files, "-o", pak, "--codec", "zstd", "--engine", "4.20").failed(2, "version 5");
        run("pack", files, "-o", pak, "--level", 10).failed(2, "1 to 9");
        run("pack", files, "-o", pak, "--block-size", 0).failed(2, "power of two");
        run("pack", files, "-o", pak, "--partition-size", "1G").failed(2, "no partitions");
        run("pack", files, "-o", pak, "--threads", 0).failed(2, "--threads");
        run("pack", files, "-o", pak, "--encrypt").failed(4, "needs a key");
        run("pack", files, "-o", pak, "--encrypt", KEY, "--key", Sample.hex(2)).failed(4, "several keys");
        assertThat(at("out")).doesNotExist();
        run("pack", files, "-o", at("out/x.utoc"), "--partition-size", "4K").failed(5, A, "larger partitions");
        assertThat(at("out")).isEmptyDirectory();
    }

    private String storeText() throws IOException {
        var text = new StringBuilder();
        for (String name : names(at("store"))) {
            text.append(Files.readString(at("store").resolve(name), ISO_8859_1));
        }
        return text.toString();
    }

    private static List<byte[]> asWindowsSaves(String text) {
        String crlf = text.replace("\n", "\r\n");
        return List.of(
                text.getBytes(UTF_8),
                ("\uFEFF" + crlf).getBytes(UTF_8),
                ("\uFEFF" + crlf).getBytes(UTF_16LE),
                crlf.getBytes(ISO_8859_1));
    }

    private static List<String> storedOrder(Path pak) throws PakfsException {
        try (Build build = Build.openReadable(List.of(Source.of(pak)), BuildOptions.of(KeyRing.EMPTY, warning -> {}))) {
            Container container = build.tree().layers().get(0).container();
            return IntStream.range(0, container.names().size())
                    .boxed()
                    .sorted(Comparator.comparing(container::dataOrder))
                    .map(container.names()::path)
                    .toList();
        }
    }
}
