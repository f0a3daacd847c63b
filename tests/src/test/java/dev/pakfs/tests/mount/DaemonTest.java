package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.MountsBelow;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A daemon among others, and what it takes over from the command that started it. */
class DaemonTest extends MountTestBase {
    @Test
    void ofMountsThatStartTogetherOnOneFolderOneSucceedsAndKeepsItsLog() throws IOException {
        sample("a.pak").file("a", "a").write();
        Path log = temp.resolve("open.log");

        Outcome race = Run.shell(
                "set +e; for i in 1 2 3; do (\"$@\"; echo $?) & done; wait", mountCommand(paks, "--fileopen-log", log));

        assertThat(race.lines()).containsExactlyInAnyOrder("0", "5", "5");
        assertThat(MountsBelow.below(temp)).hasSize(1);
        assertThat(text("a")).isEqualTo("a");
        Run.program(Run.LAUNCHER, "run", paks, "--trace", log, "--exact", "--", "true")
                .failed(5, "another mount writes");
        unmount();
        assertThat(log).hasContent("\"../../../a\" 1");
        assertThat(mnt).doesNotExist();
    }

    @Test
    void relativePathsKeepTheirMeaningInTheBackground() throws IOException {
        byte[] data = Sample.noise(3 << 20, 1);
        Files.write(Files.createDirectory(temp.resolve("build")).resolve("data"), data);
        Run.pakfs("publish", temp.resolve("build"), temp.resolve("www/1")).succeeded();
        // If the daemon took this path from the root, it would land in the test's folder.
        Path relative = temp.getRoot().relativize(temp.resolve("stray"));
        Path work = Files.createDirectory(temp.resolve("work"));

        Run.program(
                        "env",
                        "-C",
                        work,
                        mountCommand(
                                "../www/1",
                                "--view",
                                "build",
                                "--cache-dir",
                                relative,
                                "--disk-cache-size",
                                "64M",
                                "--writes",
                                "saves"))
                .quietly();
        assertThat(mnt.resolve("data")).hasBinaryContent(data);
        Files.writeString(mnt.resolve("saved"), "saved");
        unmount();

        assertThat(temp.resolve("stray")).doesNotExist();
        assertThat(work.resolve(relative)).isDirectoryRecursivelyContaining("glob:**.values");
        assertThat(work.resolve("saves/saved")).hasContent("saved");
    }

    @Test
    void aLayersKeysMayComeThroughAPipeAndAFailedChangeChangesNothing() throws IOException {
        mount(sample("a.pak").file("a", "base").write());
        Path patch = Sample.at(temp, "a_P.pak").encrypted(1).file("a", "patch").write();

        Outcome failed = Run.program("env", "PAKFS_DEBUG=1", Run.LAUNCHER, "layer", "add", mnt, patch);
        assertThat(failed.code()).isEqualTo(4);
        assertThat(failed.err()).contains("in the daemon", "at dev.pakfs.mount.daemon.LiveLayers.change");
        assertThat(text("a")).isEqualTo("base");
        assertThat(status().getAsJsonArray("layers")).hasSize(1);

        Run.shell("\"$1\" layer add \"$2\" \"$3\" --keys <(echo $4)", Run.LAUNCHER, mnt, patch, Sample.hex(1))
                .quietly();
        assertThat(text("a")).isEqualTo("patch");
    }

    @Test
    void withPakfsDebugADaemonGivesTheStackOfAFailedRead() throws Exception {
        Path pak = sample("a.pak").file("a", "a").write();
        Path err = temp.resolve("err");
        Run.shell("err=$1; shift; PAKFS_DEBUG=1 \"$@\" 2>\"$err\"", err, mountCommand(pak))
                .quietly();
        Files.write(pak, new byte[10]);

        assertThatThrownBy(() -> text("a")).hasMessageContaining("Input/output error");

        Run.waitUntil(() -> Files.readString(err).contains("\tat dev.pakfs."));
        assertThat(Run.program("env", "PAKFS_DEBUG=1", Run.LAUNCHER, "status", mnt)
                        .succeeded()
                        .err())
                .contains("a.pak", "\tat dev.pakfs.");
    }

    @Test
    void aRemovedWorkingFolderGetsALineAndNoStackTrace() {
        Outcome outcome = Run.shell(
                "mkdir \"$1\"; cd \"$1\"; rmdir \"$1\"; \"$2\" --version", temp.resolve("gone"), Run.LAUNCHER);

        assertThat(outcome.code()).isEqualTo(5);
        // bash has its own say as it starts.
        assertThat(outcome.err().lines().filter(line -> !line.startsWith("shell-init:")))
                .singleElement()
                .asString()
                .contains("working folder has been removed");
    }
}
