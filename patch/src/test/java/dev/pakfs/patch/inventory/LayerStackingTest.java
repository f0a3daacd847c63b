package dev.pakfs.patch.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.samples.Sample;
import dev.pakfs.vfs.tree.DeleteRule;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayerStackingTest {
    @TempDir
    Path paks;

    @ParameterizedTest
    @CsvSource({"ANY_PAK, false", "SAME_PAKCHUNK, true"})
    void aDeleteRecordInAnotherPakchunkCountsAsItDoesInTheBase(DeleteRule rule, boolean shows) throws IOException {
        Sample.at(paks, "pakchunk1-Linux.pak").file("G/a", "a").write();
        Sample.at(paks, "pakchunk0-Linux_0_P.pak").delete("G/a").write();
        try (Build build = Build.openReadable(List.of(Source.of(paks)), BuildOptions.of(KeyRing.EMPTY, line -> {}))) {
            Tree base = Tree.merge(build.tree().layers(), true, rule, line -> {});

            Tree stacked = Layers.stack(base, List.of());

            assertThat(stacked.isFile(stacked.find("G/a"))).isEqualTo(shows);
        }
    }
}
