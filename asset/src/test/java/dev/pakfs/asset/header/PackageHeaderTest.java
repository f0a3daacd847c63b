package dev.pakfs.asset.header;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PackageHeaderTest {
    private static final SamplePackage MAP =
            new SamplePackage("/Game/Map_2", List.of("/Game/Tree_7.Tree_7"), List.of("Map_2", "Set_日本語"));

    @Test
    void everyLooseHeaderOfTheFixturesIsWrittenBackByteForByte() throws IOException {
        List<Path> files = FixtureBuild.filesIn(FixtureBuild.fixtures(), ".*\\.(uasset|umap|combined)");

        for (Path file : files) {
            assertWrittenBack(Content.of(Files.readAllBytes(file)), file.toString());
        }

        assertThat(files).hasSizeGreaterThan(30);
    }

    @Test
    void everyHeaderInTheFixturesContainersIsWrittenBackByteForByte() throws IOException {
        int headers = 0;
        for (String engine : List.of("UE5_8", "UE6_0")) {
            for (Path container : FixtureBuild.filesIn(FixtureBuild.fixtures().resolve(engine), ".*\\.(pak|utoc)")) {
                try (var build = new FixtureBuild(container)) {
                    for (PackageNode node : build.graph().all()) {
                        try (Content file =
                                build.graph().entry(node).orElseThrow().open()) {
                            assertWrittenBack(file, build.graph().name(node) + " in " + container);
                            headers++;
                        }
                    }
                }
            }
        }

        assertThat(headers).isGreaterThan(1000);
    }

    @ParameterizedTest
    @EnumSource(SampleZenHeader.class)
    void everyZenLayoutIsToldFromItsBytes(SampleZenHeader sample) throws IOException {
        for (boolean versioned : List.of(false, true)) {
            var header = (ZenHeader) assertWrittenBack(Content.of(sample.write(MAP, versioned)), "sample");

            assertThat(header.layout().name()).isEqualTo(sample.name());
            assertThat(header.exportOffsets()).containsExactly(0, 100);
        }
    }

    @ParameterizedTest
    @EnumSource(SampleLegacyHeader.class)
    void everyLegacyLayoutIsWrittenBack(SampleLegacyHeader sample) throws IOException {
        for (boolean versioned : List.of(false, true)) {
            PackageHeader header = assertWrittenBack(Content.of(sample.write(MAP, versioned)), "sample");

            assertThat(header.exportOffsets()).containsExactly(0, 100);
        }
    }

    @Test
    void theHeaderOfEachFixtureAllowsTheEngineThatCookedIt() throws IOException {
        for (Path file :
                FixtureBuild.filesIn(FixtureBuild.fixtures().resolve("objects/legacy"), ".*\\.(uasset|umap)")) {
            // This one lies among those of UE 5.5, but states the version of 5.4.
            String release = file.endsWith("T_pl01_001_body_D.uasset")
                    ? "5.4"
                    : file.getParent().getFileName().toString().replaceFirst("-.*", "");

            assertThat(PackageHeader.read(Content.of(Files.readAllBytes(file)), "")
                            .possibleEngines())
                    .as(file.toString())
                    .contains(EngineVersion.named(release).orElseThrow())
                    .hasSizeLessThan(5);
        }
    }

    @Test
    void appendingANameMovesAllThatFollowsIt() throws IOException {
        Path file = FixtureBuild.fixtures().resolve("objects/legacy/5.5/T_pl01_001_body_D.uasset");
        var old = (LegacyHeader) PackageHeader.read(Content.of(Files.readAllBytes(file)), "");
        var names = new NameMapBuilder(old.nameMap());
        NameRef added = names.add("Größe_12");

        byte[] bytes = new LegacyHeader(
                        old.summary(),
                        old.rowSizes(),
                        names.build(),
                        old.afterNames(),
                        old.imports(),
                        old.exports(),
                        old.afterExports(),
                        old.preloadDependencies(),
                        old.dataResources(),
                        old.trailer(),
                        old.bulkDataStart())
                .write();

        var changed = (LegacyHeader) assertWrittenBack(Content.of(bytes), "");
        assertThat(added).isEqualTo(new NameRef(old.names().size(), 13, "Größe_12"));
        assertThat(changed.names()).endsWith("Größe");
        assertThat(changed.imports()).isEqualTo(old.imports());
        assertThat(changed.exportOffsets()).isEqualTo(old.exportOffsets());
        assertThat(changed.bulkData()).isNotEmpty().isEqualTo(old.bulkData());
        for (SummaryField field : List.of(SummaryField.ASSET_REGISTRY_OFFSET, SummaryField.BULK_DATA_START)) {
            assertThat(changed.summary().get(field) - old.summary().get(field))
                    .isEqualTo(bytes.length - Files.size(file));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "4, -5, older than UE 4.10",
        "4, -2, older than UE 4.10",
        "4, 868, older than UE 4.10",
        "4, -10, newer than UE 6.0",
        "0, -1048368482, big-endian"
    })
    void aSoundPackageOfAKindThatIsNotReadIsNotCalledDamaged(int offset, int value, String cause) {
        byte[] bytes = SampleLegacyHeader.UE4_13.write(MAP, true);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(offset, value);

        assertThatThrownBy(() -> PackageHeader.read(Content.of(bytes), "a"))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("damaged");
    }

    @Test
    void theChecksumsOfNamesAreTheEngines() {
        assertThat(EngineCrc.ofName("None")).isEqualTo(0x0dc5_03f4);
        assertThat(EngineCrc.ofName("/Script/Engine")).isEqualTo(0x4985_4086);
        assertThat(EngineCrc.ofName("Set_日本語")).isEqualTo(0x45e7_0c36);
        assertThat(EngineCrc.ofPackageSource("/Game/T_BC6H")).isEqualTo(0x87d5840d);
    }

    @CanIgnoreReturnValue
    private static PackageHeader assertWrittenBack(Content file, String subject) throws PakfsException {
        CookedPackage read = CookedPackage.read(file, null, subject);
        assertThat(read.header().write()).as(subject).isEqualTo(file.bytes(0, read.headerSize()));
        return read.header();
    }
}
