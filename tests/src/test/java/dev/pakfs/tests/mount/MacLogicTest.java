package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What pakfs does on macOS, run on Linux with libfuse 2 in place of macFUSE. Its {@code umount} needs root here. */
class MacLogicTest extends MountTestBase {
    private static final List<Object> MAC = List.of("env", "PAKFS_JAVA_OPTS=-Dpakfs.platform=Mac", Run.LAUNCHER);

    @BeforeEach
    void writeBuild() {
        Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "needs root");
        sample("a.pak").file("a", "a").write();
    }

    @Test
    void aMountIsListedWithoutTheKernelsTableAndEndedOrClearedByUmount() throws Exception {
        Outcome first = Run.program(MAC, "mount", paks, mnt, "--json").succeeded();
        ProcessHandle daemon = ProcessHandle.of(
                        first.json().getAsJsonObject().get("pid").getAsLong())
                .orElseThrow();
        assertThat(aloneWithStatus(() -> Run.program(MAC, "status")).out()).contains(mnt + "  pid " + daemon.pid());
        daemon.destroyForcibly();
        Run.waitUntil(() -> !daemon.isAlive());

        Run.program(MAC, "mount", paks, mnt, "--fileopen-log", temp.resolve("log"))
                .quietly();
        assertThat(text("a")).isEqualTo("a");
        Run.program(MAC, "unmount", mnt).quietly();

        assertThat(isMounted()).isFalse();
        assertThat(temp.resolve("log")).hasContent("\"../../../a\" 1");
    }

    @Test
    void aRunWaitsForAnOrphanThatItHasNotAdopted() {
        Outcome run = Run.program(
                "setsid", "--wait", MAC, "run", paks, "--", "sh", "-c", "pwd; (sleep 1; ls \"$PWD\") & exit 3");

        assertThat(run.code()).isEqualTo(3);
        List<String> lines = run.out().lines().toList();
        assertThat(lines).hasSize(2).endsWith("a.pak");
        assertThat(Path.of(lines.get(0))).doesNotExist();
    }
}
