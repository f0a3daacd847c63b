package dev.pakfs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FstabOptionsTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void ourOptionsAreSpelledOutAndThoseOfMountArePassedOver() throws PakfsException {
        String options =
                "ro,noatime,x-systemd.automount,keys=/etc/a_b=c,allow_other,source=/b.pak,source=/c.pak@7,dev,suid";

        assertThat(FstabOptions.expand(List.of("/Paks", "/mnt", "-o", options), warnings::add))
                .containsExactly("/Paks", "/b.pak", "/c.pak@7", "/mnt", "--keys=/etc/a_b=c", "--allow-other");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aRestrictionThatCannotBeKeptIsNotPassedOverInSilence() throws PakfsException {
        assertThat(FstabOptions.expand(List.of("a", "m", "-o", "rw,noexec"), warnings::add))
                .containsExactly("a", "m");
        assertThat(warnings).singleElement().asString().contains("noexec");
        assertThatThrownBy(() -> FstabOptions.expand(List.of("a", "m", "-o", "ro,view=build"), warnings::add))
                .hasMessageContaining("Leave ro out");
    }
}
