package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;

/** More containers than the process may have open files. */
class ManyContainersTest extends MountTestBase {
    @Test
    void allAreReadAndOneThatChangedWhileItWasClosedIsNoticed() throws IOException {
        int count = 400;
        for (int i = 0; i < count; i++) {
            sample("c" + i + ".pak").file("f" + i, "old " + i).write();
        }
        Run.shell("ulimit -n 256; exec \"$@\"", mountCommand(paks)).quietly();

        // Each keeps its size and time, as a reproducible build's containers do.
        for (int i = 0; i < 2; i++) {
            Path container = paks.resolve("c" + i + ".pak");
            FileTime time = Files.getLastModifiedTime(container);
            byte[] newer = Files.readAllBytes(
                    Sample.at(temp, "newer.pak").file("f" + i, "new " + i).write());
            if (i == 0) {
                Files.delete(container);
            }
            Files.setLastModifiedTime(Files.write(container, newer), time);
        }

        for (int i = 2; i < count; i++) {
            assertThat(text("f" + i)).isEqualTo("old " + i);
        }
        assertThatThrownBy(() -> text("f0")).hasMessageContaining("Input/output error");
        assertThatThrownBy(() -> text("f1")).hasMessageContaining("Input/output error");
        assertThat(status().get("errors").toString()).contains("c0.pak", "c1.pak", "the file changed");
    }
}
