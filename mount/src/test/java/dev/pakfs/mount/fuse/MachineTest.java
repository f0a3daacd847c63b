package dev.pakfs.mount.fuse;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineTest {
    @Test
    void aMissingDeviceSaysHowToGetOne(@TempDir Path folder) {
        assertThatThrownBy(() -> Fusermount.checkDevice(folder.resolve("fuse"), folder))
                .hasMessageContainingAll("there is no", "modprobe fuse", "--device /dev/fuse");
    }

    @Test
    void aMissingLibfuseSaysWhatToInstall() {
        assertThatThrownBy(() -> FuseLibrary.LIBFUSE.locate(List.of("libfuse.so.0")))
                .hasMessageContainingAll("libfuse2", "--backend kernel");
    }
}
