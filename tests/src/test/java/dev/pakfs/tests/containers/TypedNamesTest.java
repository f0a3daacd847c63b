package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names and arguments as people type them. */
class TypedNamesTest extends FolderTestBase {
    @BeforeEach
    void write() {
        sample("base.utoc")
                .add(SamplePackage.of("/Game/Data/DT_Items"), SampleZenHeader.UE5_6)
                .add(SamplePackage.of("/Game/Red/Door"), SampleZenHeader.UE5_6)
                .add(SamplePackage.of("/Game/Blue/Door"), SampleZenHeader.UE5_6)
                .write();
        sample("base.pak").file("G/AssetRegistry.bin", "registry").write();
    }

    @ParameterizedTest
    @CsvSource({"inspect, dt_items", "deps, DT_Items.uasset", "which, Data/DT_Items"})
    void aShortNameThatOnlyOnePackageHasIsEnough(String command, String name) {
        assertThat(Run.pakfs(command, name, paks).succeeded().out())
                .isEqualTo(Run.pakfs(command, "/Game/Data/DT_Items", paks)
                        .succeeded()
                        .out());
    }

    @Test
    void otherNamesAreRefusedWithWhatWasProbablyMeant() {
        Run.pakfs("inspect", "Door", paks).failed(1, "2 packages", "/Game/Blue/Door, /Game/Red/Door");
        Run.pakfs("inspect", "/DT_Items", paks).failed(1, "no such package");
        Run.pakfs("inspect", "G/AssetRegistry.bin", paks).failed(1, "no package", "pakfs cat");
        Run.pakfs("cat", "AssetRegistry.bin", paks).failed(1, "such as G/AssetRegistry.bin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cat", "which", "inspect", "deps"})
    void swappedArgumentsAreCalledThat(String command) {
        Run.pakfs(command, paks.resolve("base.pak"), "G/AssetRegistry.bin").failed(3, "Swap the arguments");
    }

    @Test
    void aMountWithItsArgumentsSwappedIsToldSo() {
        Run.pakfs("mount", "-f", temp.resolve("mnt"), paks.resolve("base.pak")).failed(5, "Swap the arguments");
    }

    @Test
    void aModThatLosesForItsNameIsToldTheNameThatWins() {
        sample("Cool.utoc")
                .add(SamplePackage.of("/Game/Data/DT_Items"), SampleZenHeader.UE5_6)
                .write();

        assertThat(Run.pakfs("which", "DT_Items", paks).succeeded().out())
                .contains("needs _P", "Cool_P.utoc")
                .doesNotContain("SOURCE@N");
        assertThat(Run.pakfs("check", paks).err()).contains("Cool.utoc", "Cool_P.utoc");
    }
}
