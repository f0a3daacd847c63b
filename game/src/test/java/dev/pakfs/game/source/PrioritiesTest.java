package dev.pakfs.game.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrioritiesTest {
    @ParameterizedTest
    @CsvSource({
        "Shooter/Content/Paks/Shooter-Windows.pak, 4",
        "Shooter/Content/Paks/shooter-Windows_1_P.utoc, 204",
        "Shooter/Content/Paks/pakchunk99-Windows.pak, 3",
        "Shooter/Content/Paks/~mods/Shooter-Skin.pak, 3",
        "Shooter/Content/Paks/ModP.pak, 3",
        "Shooter/Content/Paks/Mod_P_2.pak, 3",
        "Shooter/Content/Paks/~mods/Mod_p.PAK, 103",
        "Shooter/Content/Paks/Mod_0_P.pak, 103",
        "Shooter/Content/Paks/Mod_-1_P.pak, 103",
        "Shooter/Content/Paks/99_Mod_P.pak, 103",
        "Shooter/Content/Paks/5_P.pak, 103",
        "Shooter/Content/Paks/Mod_007_P.pak, 803",
        "Shooter/Content/Paks/Mod_10_P.pak, 1103",
        "Shooter/Content/Paks/Mod_9999999_P.pak, 1000000003",
        "Shooter/Content/Paks/Mod_99999999999999999999999_P.pak, 100000000000003",
        "Engine/Content/Paks/Engine-X.pak, 2",
        "Shooter/Saved/Paks/Hotfix_P.pak, 101",
        "Shooter/Saved/StagedBuilds/Windows/Shooter/Content/Paks/a.pak, 3",
        "downloads/Shooter-Windows.pak, 3"
    })
    void aPathGivesTheEnginesOrder(String path, long order) {
        assertThat(Priorities.ofContainer(Path.of("/builds", path)).value()).isEqualTo(order);
    }

    @Test
    void noticesWhereTheEnginesArithmeticWraps() {
        assertThat(Priorities.overflows("a_21474835_P.pak")).isFalse();
        assertThat(Priorities.overflows("a_21474836_P.pak")).isTrue();
    }
}
