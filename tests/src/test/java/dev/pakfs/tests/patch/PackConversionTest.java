package dev.pakfs.tests.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.ContainerHeaderWriter;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PendingFile;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What pack and patch do with a package that is not in the layout of the output, or does not agree with its header. */
class PackConversionTest extends PackTestBase {
    private static final String A = SamplePackage.path("/Game/A");
    private static final String A_EXPORTS = "G/Content/A.uexp";
    private static final String TARGET = "CUE4ParseFixtures/Content/PatchFixtures/DA_PatchTarget";

    @ParameterizedTest
    @CsvSource({"UE4_27, 4.27", "UE5_4, 5.4", "UE5_5, 5.5", "UE5_6, 5.6"})
    void legacyFilesBecomeTheEnginesChunksAndThoseTheSameExports(String folder, String engine) throws IOException {
        Path pair = Needs.shared().resolve("fixtures/conversion/" + folder);

        Outcome packed = run("pack", pair.resolve("legacy"), "-o", at("x.utoc"), "--engine", engine)
                .succeeded();
        run("pack", at("x.utoc"), pair.resolve("global.utoc"), "-o", at("back.pak"))
                .succeeded();

        assertThat(packed.err()).contains("converted from the legacy layout to Zen");
        assertThat(Run.pakfs("ls", at("x.utoc")).lines()).isNotEmpty().allSatisfy(path -> {
            String uexp = path.replace(".uasset", ".uexp");
            assertThat(pair.resolve("zen/" + path)).hasBinaryContent(bytes(path, at("x.utoc")));
            assertThat(pair.resolve("legacy/" + uexp)).hasBinaryContent(bytes(uexp, at("back.pak")));
        });
    }

    @Test
    void aLegacyEditOfAnIoStoreGameGivesTheEnginesOwnPatchAndTheOtherWayRound() throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures/UE5_8");
        Path global = fixtures.resolve("IoStore/Tagged/global.utoc");
        Path zenPatch = fixtures.resolve("Patch/IoStore/CUE4ParseFixtures-PatchBase_0_P.utoc");
        Path pakPatch = fixtures.resolve("Patch/Pak/CUE4ParseFixtures-PatchBase_0_P.pak");
        Path edits = folder(
                "edits",
                Map.of(
                        TARGET + ".uasset",
                        bytes(TARGET + ".uasset", pakPatch),
                        TARGET + ".uexp",
                        bytes(TARGET + ".uexp", pakPatch)));

        run(
                        "patch",
                        fixtures.resolve("Patch/IoStore/CUE4ParseFixtures-PatchBase.utoc"),
                        edits,
                        "--partial",
                        "-o",
                        at("mod"))
                .succeeded();
        run(
                        "pack",
                        zenPatch,
                        global,
                        "--base",
                        fixtures.resolve("Patch/Pak/CUE4ParseFixtures-PatchBase.pak"),
                        "-o",
                        at("x.pak"))
                .succeeded();

        assertThat(Run.pakfs("ls", at("mod")).lines()).containsExactly(TARGET + ".uasset");
        assertThat(bytes(TARGET + ".uasset", at("mod"))).isEqualTo(bytes(TARGET + ".uasset", zenPatch));
        assertThat(bytes(TARGET + ".uexp", at("x.pak"))).isEqualTo(bytes(TARGET + ".uexp", pakPatch));
        assertThat(Run.pakfs("check", at("x.pak")).quietly()).isEqualTo("1 package checked, 0 missing\n");
    }

    @Test
    void aConvertedPackageIsEncryptedIfItsLineInTheResponseFileSaysSo() throws IOException {
        Path pair = Needs.shared().resolve("fixtures/conversion/UE5_4");
        String stem = "Sample/Content/Blueprints/DataTables/Communications/Randy";
        Path list = Files.writeString(
                at("list"),
                "\"" + pair.resolve("zen/" + stem + ".uasset") + "\" \"../../../" + stem + ".uasset\" -encrypt");

        pack(pair.resolve("global.utoc"), "--response", list, "-o", at("x.pak"), "--codec", "none", KEY);

        assertThat(Files.readString(at("x.pak"), ISO_8859_1)).doesNotContain("/Script/Engine");
        assertThat(pair.resolve("legacy/" + stem + ".uexp"))
                .hasBinaryContent(Run.pakfs("cat", stem + ".uexp", at("x.pak"), KEY)
                        .succeeded()
                        .bytes());
    }

    @Test
    void aUexpAloneGetsItsHeaderFromTheBase() throws IOException {
        Path pair = Needs.shared().resolve("fixtures/conversion/UE5_4");
        String stem = "Sample/Content/Blueprints/DataTables/Communications/Randy";
        pack(pair.resolve("zen"), "-o", paks.resolve("a.utoc"), "--engine", "5.4");
        byte[] uexp = Files.readAllBytes(pair.resolve("legacy/" + stem + ".uexp"));
        uexp[100] ^= 1;
        byte[] expected = Files.readAllBytes(pair.resolve("zen/" + stem + ".uasset"));
        expected[expected.length - uexp.length + 100] ^= 1;

        pack(paks, pair.resolve("global.utoc"), folder("edits", Map.of(stem + ".uexp", uexp)), "-o", at("x.utoc"));

        assertThat(bytes(stem + ".uasset", at("x.utoc"))).isEqualTo(expected);
    }

    @Test
    void aLegacyPackageOfUe50BringsItsOwnImportsAndOneOfUe53NeedsItsEngineNamed() throws IOException {
        SamplePackage sample = SamplePackage.of("/Game/A", "/Game/B", "/Game/C");

        pack(folder("old", Map.of(A, SampleLegacyHeader.UE5_0.write(sample, false))), "-o", at("x.utoc"));
        Outcome unknown = run(
                "pack", folder("new", Map.of(A, SampleLegacyHeader.UE5_3.write(sample, false))), "-o", at("y.utoc"));

        assertThat(Run.pakfs("deps", "/Game/A", at("x.utoc")).lines())
                .containsExactlyInAnyOrder(
                        HexFormat.of().toHexDigits(CityHash.id("/Game/B")),
                        HexFormat.of().toHexDigits(CityHash.id("/Game/C")));
        unknown.failed(2, "UE 5.2 or 5.3", "--engine");
    }

    @ParameterizedTest
    @CsvSource({"UE5_3, 5.4", "UE5_4, 5.3", "UE5_0, 5.2", "UE5_2, 5.1"})
    void aZenPackageIsRefusedForTheEngineNextToItsOwn(SampleZenHeader layout, String engine) throws IOException {
        Path files = folder("files", Map.of(A, zenBytes(layout, 1, "/Game/A")));

        run("pack", files, "-o", at("x.utoc"), "--engine", engine).failed(3, A, "the container is for UE " + engine);
        assertThat(run("pack", files, "-o", at("x.utoc")).succeeded().err()).doesNotContain("UE " + engine);
    }

    @Test
    void aModWhoseContainerHeaderIsOlderThanItsPackageIsMergedIntoItsBase() throws IOException {
        pack(folder("base", Map.of(A, zenBytes(SampleZenHeader.UE5_3, 1, "/Game/A"))), "-o", paks.resolve("a.utoc"));
        byte[] modded = zenBytes(SampleZenHeader.UE5_3, 2, "/Game/A");
        var listed = new ContainerHeaderWriter(ContainerHeader.Form.of(2));
        listed.add(CityHash.id("/Game/A"), StoreEntry.of(0, new long[0]));
        try (var mod = new IoStoreWriter(
                paks.resolve("mod_P.utoc"),
                IoStoreWriter.Layout.of(5),
                WriteOptions.DEFAULT,
                listed,
                PendingFile::new)) {
            mod.add(A, Content.of(modded));
            mod.commit();
        }

        pack(paks, "-o", at("x.utoc"));

        assertThat(bytes(A, at("x.utoc"))).isEqualTo(modded);
    }

    @ParameterizedTest
    @ValueSource(ints = {-50, -4, -1, 1})
    void aPackageWhoseExportsChangedSizeByHandIsRefusedAndFound(int change) throws IOException {
        byte[] data =
                new ByteWriter().zeros(100 + change).i32(CookedPackage.TAG).toArray();
        byte[] chunk = new ByteWriter()
                .bytes(SampleZenHeader.UE5_6.header(SamplePackage.of("/Game/A"), false))
                .bytes(data)
                .toArray();
        Path legacy = folder(
                "legacy",
                Map.of(A, SampleLegacyHeader.UE5_5.header(SamplePackage.of("/Game/A"), false), A_EXPORTS, data));
        sample("a.utoc").add(SamplePackage.of("/Game/A"), chunk).write();

        run("pack", folder("zen", Map.of(A, chunk)), "-o", at("x.utoc"), "--engine", "5.6")
                .failed(3, A, "export data has");
        run("pack", legacy, "-o", at("x.pak")).failed(3, A, "export data has");
        assertThat(run("pack", paks, "-o", at("x.utoc")).succeeded().err()).contains("export data has");
        for (Path source : List.of(paks, legacy)) {
            Outcome check = Run.pakfs("check", source);
            assertThat(check.code()).isEqualTo(1);
            assertThat(check.out()).contains("faulty package /Game/A: its header gives", "0 missing, 1 faulty");
        }
    }

    private static byte[] bytes(String path, Path source) {
        return Run.pakfs("cat", path, source).succeeded().bytes();
    }
}
