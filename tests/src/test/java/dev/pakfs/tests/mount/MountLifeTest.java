package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.codec.Codec;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Run;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** What happens around a mount, whichever back end serves it. */
class MountLifeTest extends MountTestBase {
    @Test
    void mountReturnsOnlyWhenReadsWork() throws IOException {
        sample("a.pak").file("a", "a").write();

        for (int i = 0; i < 50; i++) {
            mount(paks);
            assertThat(text("a")).isEqualTo("a");
            unmount();
        }
    }

    @Test
    void aPlaceThatCannotBeUsedIsRefusedAndNothingIsTouched() throws IOException {
        Path pak = sample("a.pak").file("a", "a").write();
        Path log = Files.writeString(temp.resolve("log"), "an earlier run");

        Run.program(Run.LAUNCHER, "mount", pak, pak.resolve("below"), "--fileopen-log", log)
                .failed(5, "below");
        Run.program(Run.LAUNCHER, "mount", pak, paks).failed(5, "not empty");
        Run.program(Run.LAUNCHER, "mount", pak, pak).failed(5, "not a folder");
        Run.program(mountCommand(pak, "--trace", pak)).failed(5, "would change a source");
        Run.program(mountCommand(pak, "--trace", mnt.resolve("log"))).failed(5, "inside the mount");
        Run.program(mountCommand(temp.resolve("none.pak"))).failed(3, "none.pak");

        assertThat(temp.toFile().list()).containsOnly("Paks", "log");
        assertThat(log).hasContent("an earlier run");
        assertThat(cat("a")).isEqualTo("a");
    }

    @Test
    void theDaemonKeepsNothingOfItsCallersAndStillHearsAnInterrupt() throws Exception {
        sample("a.pak").file("a", "a").write();
        String script = "lock=$1; shift; exec env --default-signal \"$@\" --json <&- 7>\"$lock\"";
        long pid = Run.shell(script, temp.resolve("lock"), mountCommand(paks))
                .succeeded()
                .json()
                .getAsJsonObject()
                .get("pid")
                .getAsLong();

        assertThat(text("a")).isEqualTo("a");
        assertThat(Run.program("ls", "-l", "/proc/" + pid + "/fd").quietly()).doesNotContain("/lock");
        Run.shell("kill -INT $1", pid).quietly();
        Run.waitUntil(() -> !isMounted());
    }

    @Test
    void aLiveMountIsNeverTouched() throws IOException {
        mount(sample("a.pak").file("a", "a").write());

        Run.program(mountCommand(paks)).failed(5, "already mounted");
        assertThat(text("a")).isEqualTo("a");
    }

    @Test
    void withoutFusermountOneSentenceSaysWhatToInstallAndOtherCommandsWork() throws IOException {
        sample("a.pak").file("a", "a").write();
        Path bin = Files.createDirectory(temp.resolve("bin"));
        Run.shell("ln -s \"$(command -v find)\" \"$1\"", bin).quietly();
        List<String> bare = List.of("env", "PATH=" + bin, "JAVA_HOME=" + System.getProperty("java.home"));

        Run.program(bare, mountCommand(paks)).failed(5, "Install the package fuse3");
        assertThat(Run.program(bare, Run.LAUNCHER, "cat", "a", paks).quietly()).isEqualTo("a");
    }

    @Test
    void aMountThatLacksAKeyIsRefused() {
        sample("a.pak")
                .layout(new PakWriter.Layout(PakVersion.V11, true, false, true))
                .encrypted(1)
                .file("a", "a")
                .write();

        Run.program(mountCommand(paks)).failed(4, "a.pak", "--key");
    }

    @Test
    void aBusyMountIsUnmountedOnlyByForce() throws IOException {
        mount(sample("a.pak").file("a", Sample.noise(1 << 20, 1)).write(), "--fileopen-log", temp.resolve("log"));

        try (var open = new FileInputStream(mnt.resolve("a").toFile())) {
            Run.pakfs("unmount", mnt).failed(5, "in use", "--force");
            assertThat(open.read()).isNotNegative();
            Run.pakfs("unmount", mnt, "--force").quietly();
        }
        assertThat(isMounted()).isFalse();
        assertThat(temp.resolve("log")).hasContent("\"../../../a\" 1");
    }

    @Test
    void unmountEndsTheDaemonThoughABindMountRemains() throws IOException {
        Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "needs root");
        mount(sample("a.pak").file("a", "a").write());
        Path copy = Files.createDirectory(temp.resolve("copy"));
        Run.program("mount", "--bind", mnt, copy).quietly();
        try {
            unmount();
        } finally {
            Run.program("umount", "-f", copy).quietly();
        }
    }

    @Test
    void aLogThatCannotBeWrittenIsReported() throws IOException {
        mount(sample("a.pak").file("a", "a").write(), "--fileopen-log", "/dev/full");

        assertThat(text("a")).isEqualTo("a");
        Run.pakfs("unmount", mnt).failed(5, "log is incomplete", "No space");
    }

    @Test
    void aChangedContainerGivesItsOldBytesOrAnErrorAndANewMountTheNewOnes() throws IOException {
        Path overwritten = sample("a.pak").file("a", "old").write();
        Path shortened = sample("b.pak").file("b", "old").write();
        sample("c.pak").file("c", "old").write();
        mount(paks);

        ContainerEdits.replace(overwritten, "old", "new");
        Files.write(shortened, new byte[10]);
        sample("c.pak").file("c", "new").write();

        assertThatThrownBy(() -> text("a")).hasMessageContaining("Input/output error");
        assertThatThrownBy(() -> text("b")).hasMessageContaining("Input/output error");
        assertThat(text("c")).isEqualTo("old");
        unmount();
        mount(paks.resolve("c.pak"));
        assertThat(text("c")).isEqualTo("new");
    }

    @Test
    void statusCountsWhatWasReadAndAnIdleMountSleeps() throws Exception {
        long pid = mount(sample("a.pak")
                .codec(Codec.ZLIB)
                .file("a", Sample.prose(1 << 20, 1))
                .write());
        read("a", 300_000, 10);
        read("a", 320_000, 10);
        // The warm-up ends by itself, and none of its reads may count.
        Run.waitUntil(
                () -> !Run.shell("cat /proc/$1/task/*/comm || true", pid).out().contains("pakfs-warm-up"));

        assertThat(status().toString())
                .contains("\"pid\":" + pid, "\"cacheHits\":1,", "\"blocksDecoded\":1,", "\"bytesDecoded\":65536");
        assertThat(aloneWithStatus(() -> Run.pakfs("status")).quietly()).contains(mnt + "  pid " + pid);
        String states =
                "for task in /proc/$1/task/*; do grep -q pakfs-fuse $task/comm && grep State $task/status; done; true";
        Run.waitUntil(() -> Set.copyOf(Run.shell(states, pid).lines()).equals(Set.of("State:\tS (sleeping)")));
    }
}
