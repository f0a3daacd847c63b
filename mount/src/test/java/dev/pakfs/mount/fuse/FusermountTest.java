package dev.pakfs.mount.fuse;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FusermountTest {
    @Test
    void aMissingDeviceSaysHowToGetOne(@TempDir Path folder) {
        assertThatThrownBy(() -> Fusermount.checkDevice(folder.resolve("fuse"), folder))
                .hasMessageContainingAll("there is no", "modprobe fuse", "--device /dev/fuse");
    }
}
