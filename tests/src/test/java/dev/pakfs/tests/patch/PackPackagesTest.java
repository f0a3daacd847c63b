package dev.pakfs.tests.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.ContainerHeaderWriter;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What IoStore needs to know of a package, and where {@code pack} gets it. */
class PackPackagesTest extends PackTestBase {
    private static final String A = SamplePackage.path("/Game/A");
    private static final String B = SamplePackage.path("/Game/B");
    private static final String ENGINE_KEY =
            HexFormat.of().formatHex("CUE4ParseFixtureAESKey0123456789".getBytes(UTF_8));

    @ParameterizedTest
    @CsvSource({"UE5_8, Tagged, Zlib, 5.8", "UE5_8, Unversioned, Uncompressed, 5.8", "UE6_0, Tagged, Oodle, 6.0"})
    void anEnginesContainerExtractedAndPackedHasItsIdsHashesAndHeader(
            String release, String mode, String variant, String engine) throws IOException {
        String name = "CUE4ParseFixtures-Minimal-" + variant + "-Windows.utoc";
        Path original = Needs.shared().resolve("fixtures/" + release + "/IoStore/" + mode + "/" + variant + "/" + name);
        Run.pakfs("extract", original, "-o", at("files")).succeeded();

        pack(at("files"), "-o", at("out/" + name), "--engine", engine);

        assertThat(storedHashes(at("out/" + name))).hasSizeGreaterThan(50).isEqualTo(storedHashes(original));
        assertThat(header(at("out/" + name)).bytes()).isEqualTo(header(original).bytes());
        judge(at("out"), ENGINE_KEY, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "UE5_8/IoStore/Tagged/OodleEncrypted, x.utoc",
        "UE6_0/IoStore/Tagged/OodleEncrypted, x.utoc",
        "UE5_8/IoStore/Tagged/OodlePartitioned, x.utoc",
        "UE6_0/LegacyPak/Tagged/OodleEncrypted, x.pak"
    })
    void oodleBlocksAreCopiedAndNewDataIsZlib(String fixture, String name) throws IOException {
        Path original = Needs.shared().resolve("fixtures").resolve(fixture);
        Path more = folder("more", Map.of("CUE4ParseFixtures/Content/New.ubulk", Sample.prose(5000, 1)));

        Outcome outcome = run("pack", original, more, "-o", at("out/" + name), "--encrypt", "--key", ENGINE_KEY);

        assertThat(outcome.succeeded().out()).contains("Blocks: 1 compressed");
        assertThat(outcome.err()).contains("no Oodle encoder");
        assertThat(field(
                        Run.pakfs("ls", at("out"), "--json", "--key", ENGINE_KEY)
                                .json(),
                        "codec"))
                .contains("oodle")
                .containsOnlyOnce("zlib");
        assertThat(extracted(at("out"), "--key", ENGINE_KEY)).isEqualTo(extracted(original, more, "--key", ENGINE_KEY));
        judge(at("out"), ENGINE_KEY, 3);
    }

    @ParameterizedTest
    @CsvSource({"UE4_26, 0, 1", "UE5_3, 3, 0", "UE5_6, 5, 0"})
    void aBareFileGivesItsImportsAndItsEngine(SampleZenHeader layout, int headerVersion, int bundles)
            throws IOException {
        String german = "/Game/L10N/de/B";
        Path files = folder(
                "files",
                Map.of(
                        A,
                        zenBytes(layout, 1, "/Game/A", "/Game/C", "/Game/B"),
                        SamplePackage.path(german),
                        zenBytes(layout, 2, german)));

        pack(files, "-o", at("x.utoc"));

        ContainerHeader header = header(at("x.utoc"));
        assertThat(header.version()).isEqualTo(headerVersion);
        assertThat(entry(header, "/Game/A").imports()).containsExactly(CityHash.id("/Game/C"), CityHash.id("/Game/B"));
        assertThat(entry(header, "/Game/A").bundleCount()).isEqualTo(bundles);
        assertThat(header.localized()).extracting(ContainerHeader.Link::source).containsExactly(CityHash.id("/Game/B"));
    }

    @Test
    void whatAFileOfUe50CannotTellComesFromTheBaseOrIsRefused() throws IOException {
        var listed = new ContainerHeaderWriter(ContainerHeader.Form.of(2));
        byte[] shaders = Sample.noise(40, 1);
        listed.add(
                CityHash.id("/Game/A"),
                new StoreEntry(0, 1, 1, 0, new long[] {CityHash.id("/Game/B")}, 2, shaders, null));
        listed.addRedirect(new ContainerHeader.Link(CityHash.id("/Game/Old"), CityHash.id("/Game/A"), "/Game/Old"));
        Files.createDirectories(paks);
        try (var base = new IoStoreWriter(
                paks.resolve("a.utoc"), IoStoreWriter.Layout.of(5), WriteOptions.DEFAULT, listed, PendingFile::new)) {
            base.add(A, Content.of(zenBytes(SampleZenHeader.UE5_0, 1, "/Game/A", "/Game/B")));
            base.add(B, Content.of(zenBytes(SampleZenHeader.UE5_0, 1, "/Game/B")));
            base.add(ChunkId.of(5, 8), "G/Content/S.ushaderbytecode", Content.of(new byte[9]));
            base.commit();
        }
        Path edited = folder("edited", Map.of(A, zenBytes(SampleZenHeader.UE5_0, 2, "/Game/A", "/Game/B")));
        run("pack", edited, "-o", at("x.utoc")).failed(3, A, "--base");
        run("pack", folder("shaders", Map.of("G/Content/S.ushaderbytecode", "s")), "-o", at("x.utoc"))
                .failed(3, "S.ushaderbytecode", "--base");

        for (Path base : List.of(paks, snapshot(paks))) {
            pack(edited, at("shaders"), "-o", at("x.utoc"), "--base", base);

            ContainerHeader header = header(at("x.utoc"));
            assertThat(header.version()).isEqualTo(2);
            assertThat(header.entry(0))
                    .usingRecursiveComparison()
                    .isEqualTo(entry(header(paks.resolve("a.utoc")), "/Game/A"));
            assertThat(header.entry(0).shaderMaps()).isEqualTo(shaders);
            assertThat(header.redirects())
                    .extracting(ContainerHeader.Link::name)
                    .containsExactly("/Game/Old");
            assertThat(storedHashes(at("x.utoc"))).containsKey(ChunkId.of(5, 8));
        }
        for (String[] imports : new String[][] {{"/Game/C"}, {"/Game/B", "/Game/C"}}) {
            folder("edited", Map.of(A, zenBytes(SampleZenHeader.UE5_0, 2, "/Game/A", imports)));
            run("pack", edited, "-o", at("x.utoc"), "--base", paks).failed(3, A, "imports other packages");
        }
    }

    @Test
    void whatTheEngineCouldNotLoadIsRefusedByName() throws IOException {
        Path zen = folder("zen", Map.of(A, zenBytes(SampleZenHeader.UE5_6, 1, "/Game/A")));
        Path legacy = folder("legacy", Map.of(A, SampleLegacyHeader.UE4_27.write(SamplePackage.of("/Game/A"), false)));
        pack(zen, "-o", at("zen.utoc"));

        run("pack", zen, "-o", at("x.pak")).failed(3, A, "Write a .utoc");
        run("pack", at("zen.utoc"), "-o", at("x.pak")).failed(3, A, "Write a .utoc");
        run("pack", legacy, "-o", at("x.utoc"), "--engine", "5.3").failed(3, A, "UE 4.26 or 4.27", "UE 5.3");
        run("pack", zen, "-o", at("x.utoc"), "--engine", "5.3").failed(3, A, "UE 5.6 or later", "UE 5.3 to 5.5");
        run("pack", at("zen.utoc"), "-o", at("x.utoc"), "--engine", "4.27").failed(3, A, "UE 4.26");
        run("pack", folder("copied", Map.of(B, zenBytes(SampleZenHeader.UE5_6, 1, "/Game/A"))), "-o", at("x.utoc"))
                .failed(3, B, "/Game/A");
        run("pack", folder("junk", Map.of(A, Sample.noise(500, 1))), "-o", at("x.utoc"))
                .failed(3, A, "cannot be parsed");
        assertThat(names(temp)).noneMatch(name -> name.startsWith("x.") || name.startsWith("."));
    }

    @Test
    void namesThatCollideByCaseOrIdAreBothNamed() throws IOException {
        Outcome byCase = run("pack", folder("case", Map.of("G/X.txt", "1", "G/x.txt", "2")), "-o", at("x.pak"));
        byte[] bytes = zenBytes(SampleZenHeader.UE5_6, 1, "/Game/A");

        assertThat(byCase.code()).isEqualTo(5);
        assertThat(byCase.err()).contains("G/x.txt and G/X.txt have one name");
        run("pack", folder("id", Map.of(A, bytes, "G/Content/A.umap", bytes)), "-o", at("x.utoc"))
                .failed(5, A, "G/Content/A.umap", "same chunk id");
    }

    private static StoreEntry entry(ContainerHeader header, String name) {
        return header.entry(IntStream.range(0, header.packageCount())
                .filter(row -> header.packageId(row) == CityHash.id(name))
                .findFirst()
                .orElseThrow());
    }

    private static Map<ChunkId, String> storedHashes(Path toc) throws PakfsException {
        Map<ChunkId, String> hashes = new HashMap<>();
        try (Build build = Build.openReadable(List.of(Source.of(toc)), BuildOptions.of(KeyRing.EMPTY, warning -> {}))) {
            for (Layer layer : build.tree().layers()) {
                if (layer.container() instanceof IoStore store) {
                    IntFunction<byte[]> stored = store.storedHashes();
                    IntStream.range(0, store.names().size())
                            .forEach(entry -> hashes.put(
                                    store.chunkId(entry), HexFormat.of().formatHex(stored.apply(entry))));
                }
            }
        }
        return hashes;
    }
}
