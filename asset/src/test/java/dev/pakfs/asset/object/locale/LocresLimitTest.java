package dev.pakfs.asset.object.locale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocresLimitTest {
    @Test
    void entriesThatShareTooMuchTextAreRefused() throws PakfsException {
        assertThat(Locres.read(sharingOneText(200), "Game.locres")
                        .namespaces()
                        .get(0)
                        .translations())
                .hasSize(200);

        assertThatThrownBy(() -> Locres.read(sharingOneText(300), "Game.locres"))
                .hasMessageContaining("its entries hold more text than the limit");
    }

    private static byte[] sharingOneText(int entries) {
        var key = Locres.Key.of(new Value.Str("k"), 3);
        var entry = new Locres.Translation(key, 0, new Value.Str("t".repeat(100_000)));
        return new Locres(3, List.of(new Locres.Namespace(key, Collections.nCopies(entries, entry)))).write();
    }
}
