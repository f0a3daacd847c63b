package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Who wins. */
class LayersTest extends FolderTestBase {
    private static final String ASSET = "G/Content/A.uasset";
    private static final ChunkId ID = ChunkTypes.UE5.idOf(ASSET);

    @Test
    void theHigherPatchNumberWinsInAnyOrderOfArguments() {
        List<Path> all = new ArrayList<>();
        for (String name : List.of("c", "c_P", "c_2_P", "c_10_P")) {
            all.add(sample(name + ".pak").file("a", name).write());
        }
        for (int seed = 0; seed < 8; seed++) {
            Collections.shuffle(all, new Random(seed));
            assertThat(Run.pakfs("cat", "a", all).quietly()).isEqualTo("c_10_P");
        }
        assertThat(Run.pakfs("which", "a", paks).lines())
                .map(line -> line.substring(0, line.indexOf('.')))
                .containsExactly("c_10_P", "c_2_P", "c_P", "c");
        assertThat(Run.pakfs("cat", "a", paks.resolve("c.pak")).quietly()).isEqualTo("c");
    }

    @Test
    void tiesGoOppositeWaysAndSaySo() {
        for (String name : List.of("a_P", "Z_P")) {
            sample(name + ".pak").file("Game.ini", name).write();
            sample(name + ".utoc").file(ASSET, name).write();
        }

        assertThat(cat("Game.ini")).isEqualTo("Z_P");
        assertThat(cat(ASSET)).isEqualTo("a_P");
        assertThat(Run.pakfs("which", "Game.ini", paks).quietly()).contains("tie was broken by name", "last");
        assertThat(Run.pakfs("conflicts", paks).quietly()).contains("sorts last", "sorts first", "2 conflicts");
        assertThat(cat("Game.ini", paks.resolve("a_P.pak@104"))).isEqualTo("a_P");
        assertThat(Run.pakfs("which", "Game.ini", paks.resolve("a_P.pak@104"), paks)
                        .quietly())
                .hasLineCount(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"V6", "V9", "V11", "V15"})
    void aDeleteRecordHidesLowerCopiesUntilAHigherPakBringsOneBack(PakVersion version) {
        sample("base.pak").version(version).file("old/a", "base").file("b", "b").write();
        sample("base_0_P.pak").version(version).delete("old/a").write();

        assertThat(ls()).containsExactly("b");
        Run.pakfs("cat", "old/a", paks).failed(1, "deleted by base_0_P.pak");
        Outcome which = Run.pakfs("which", "old/a", paks);
        assertThat(which.out()).startsWith("base_0_P.pak  deletes");
        assertThat(which.code()).isEqualTo(1);

        sample("base_1_P.pak").version(version).file("old/a", "back").write();
        assertThat(cat("old/a")).isEqualTo("back");
    }

    @ParameterizedTest
    @CsvSource({"a_P.pak, z_P.pak", "z_P.pak, a_P.pak"})
    void aLiveEntryBeatsADeleteRecordOfTheSamePriority(String deleting, String providing) {
        sample(deleting).delete("a").write();
        sample(providing).file("a", "moved").write();

        assertThat(cat("a")).isEqualTo("moved");
    }

    @Test
    void aPatchedChunkIsFoundByPathPackageNameAndId() {
        Path base = sample("base.utoc").file(ASSET, "base").write();
        Path patch = sample("base_0_P.utoc").file(ASSET, "patch").write();

        for (Object subject : List.of(ASSET, "/game/a", ID, ".chunks/" + ID)) {
            assertThat(Run.pakfs("cat", subject, patch, base).quietly()).isEqualTo("patch");
        }
    }

    @Test
    void aChunkOverridesByIdWhateverItsPath() {
        sample("base.utoc").file(ASSET, "base").write();
        sample("a_P.utoc").chunk(ID, "Wrong/Place.uasset", "patch").write();

        assertThat(List.of(cat(ASSET), cat("Wrong/Place.uasset"))).containsOnly("patch");
    }

    @Test
    void theRightPathWithAnotherIdOverridesNothing() {
        ChunkId other = ChunkId.of(42, 1);
        sample("base.utoc").file(ASSET, "base").write();
        sample("a_P.utoc").chunk(other, ASSET, "patch").write();

        assertThat(cat(ASSET)).isEqualTo("base");
        assertThat(cat(other.toString())).isEqualTo("patch");
        assertThat(Run.pakfs("which", ASSET, paks).out()).contains("ignored", other.toString());
    }

    @Test
    void aPatchWithNoIndexOverridesUnderTheBasesPath() {
        ChunkId fresh = ChunkId.of(42, 1);
        sample("base.utoc").file(ASSET, "base").write();
        sample("a_P.utoc").chunk(ID, null, "patch").chunk(fresh, null, "new").write();

        assertThat(ls()).containsExactly(ASSET);
        assertThat(cat(ASSET)).isEqualTo("patch");
        assertThat(ls("--chunks")).contains(".chunks/" + fresh).doesNotContain(".chunks/" + ID);
        assertThat(cat(".chunks/" + fresh)).isEqualTo("new");
        assertThat(Run.pakfs("conflicts", "--all", paks).out()).contains("override: " + ASSET);
    }

    @Test
    void aPakNeitherOverridesNorDeletesAnIoStorePackage() {
        sample("base.utoc").file(ASSET, "zen").file("G/Content/B.uasset", "zen").write();
        sample("a_9_P.pak").file(ASSET, "legacy").delete("G/Content/B.uasset").write();

        assertThat(List.of(cat(ASSET), cat("G/Content/B.uasset"))).containsOnly("zen");
        assertThat(Run.pakfs("which", ASSET, paks).out()).contains("never from a pak");
    }

    @Test
    void looseFoldersLieOnTopTheLaterAboveTheEarlier() throws IOException {
        sample("a_9999999_P.pak").file("a", "pak").write();
        Path z = Files.writeString(Files.createDirectory(temp.resolve("z")).resolve("A"), "z")
                .getParent();
        Path b = Files.writeString(Files.createDirectory(temp.resolve("b")).resolve("a"), "b")
                .getParent();

        assertThat(Run.pakfs("cat", "a", z, b, paks).quietly()).isEqualTo("b");
        assertThat(Run.pakfs("cat", "a", b, z, paks).quietly()).isEqualTo("z");
        assertThat(cat("a", z + "@1")).isEqualTo("pak");
        assertThat(Run.pakfs("which", "a", paks, z).quietly()).contains("the engine would take");
    }

    @Test
    void containersOfOneNameAreToldApartByTheirPaths() {
        sample("base.pak").file("a", "base").write();
        Path first = sample("~mods/A/m_P.pak").file("a", "1").write();
        Path second = sample("~.mods/m_P.pak").file("a", "2").write();

        assertThat(Run.pakfs("which", "a", paks).quietly())
                .containsSubsequence("~mods/A/m_P.pak", "~.mods/m_P.pak", "base.pak");
        assertThat(Run.pakfs("which", "a", first, second).quietly())
                .containsSubsequence("~mods/A/m_P.pak", "~.mods/m_P.pak");
    }

    @Test
    void howAFolderIsNamedDoesNotChangeItsOrder() throws IOException {
        Path elsewhere = Sample.at(temp, "disk/Shooter-Windows_P.pak")
                .file("a", "game")
                .write()
                .getParent();
        Sample.at(elsewhere, "Zmod_P.pak").file("a", "mod").write();
        Path link = Files.createSymbolicLink(
                Files.createDirectories(temp.resolve("L/Shooter/Content")).resolve("Paks"), elsewhere);

        for (Object source : List.of(temp.resolve("L"), link, link + "@500")) {
            assertThat(Run.pakfs("cat", "a", source).quietly()).isEqualTo("game");
        }
    }

    @Test
    void deletingAnotherModsFileOrBeingUnreadableIsAConflict() throws IOException {
        sample("a_1_P.pak").file(ASSET, "a").file("b", Sample.prose(999, 1)).write();
        ContainerEdits.flip(
                sample("b_2_P.pak")
                        .codec(Codec.ZLIB)
                        .file("b", Sample.prose(999, 1))
                        .delete(ASSET)
                        .write(),
                150);

        assertThat(Run.pakfs("conflicts", paks).succeeded().out()).contains("2 conflicts");
        Run.pakfs("cat", "/Game/A", paks).failed(1, "deleted by b_2_P.pak");
    }

    @Test
    void reportsWarnOfAContainerThatTheGameWouldNotLoad() {
        sample("global.utoc").write();
        sample("base.utoc").write();
        sample("base.pak").write();
        sample("m_P.utoc").file(ASSET, "mod").write();

        assertThat(Run.pakfs("cat", ASSET, paks).quietly()).isEqualTo("mod");
        assertThat(Run.pakfs("info", paks).succeeded().err()).hasLineCount(1).contains("m_P.utoc", "would not load");
    }

    @Test
    void conflictsTellsDifferentBytesFromIdenticalOnesAndFromOverrides() {
        sample("base.pak")
                .file("fought", "0")
                .file("shared", "0")
                .file("patched", "0")
                .write();
        sample("a_1_P.pak").file("fought", "a").file("shared", "same").write();
        sample("b_2_P.pak").file("fought", "b").write();
        sample("c_3_P.pak")
                .codec(Codec.ZLIB)
                .file("shared", "same")
                .file("patched", "c")
                .write();

        assertThat(Run.pakfs("conflicts", paks).quietly())
                .containsSubsequence("conflict: fought", "b_2_P.pak  wins", "harmless (identical bytes): shared")
                .doesNotContain("patched");
        assertThat(Run.pakfs("conflicts", paks, "--all", "--json").json().getAsJsonArray())
                .map(row -> row.getAsJsonObject().get("kind").getAsString() + " "
                        + row.getAsJsonObject().get("winner").getAsString())
                .containsExactly("conflict b_2_P.pak", "identical c_3_P.pak", "override c_3_P.pak");
        assertThat(Run.pakfs("conflicts", paks, "--check").code()).isEqualTo(1);
    }
}
