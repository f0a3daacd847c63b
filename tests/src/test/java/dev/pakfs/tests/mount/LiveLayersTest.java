package dev.pakfs.tests.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code layer add} and {@code layer remove}. */
class LiveLayersTest extends MountTestBase {
    private Path patch;

    @BeforeEach
    void write() {
        paks = temp.resolve("staged/G/Content/Paks");
        sample("base.pak")
                .file("D/changed", "old")
                .file("D/same", "same")
                .file("Gone/deleted", "x")
                .file("turns", "a file")
                .write();
        patch = Sample.at(temp, "fix_P.pak")
                .file("D/changed", "new and longer")
                .file("D/added", "added")
                .file("turns/folder", "f")
                .delete("Gone/deleted")
                .write();
    }

    @Test
    void allThatTheKernelHadCachedIsPutRightAtOnceAndOpenFilesKeepTheirBytes() throws IOException {
        Path log = temp.resolve("open.log");
        mount(paks, "--fileopen-log", log);
        String look =
                "cd \"$1\"; stat -c %s d/CHANGED D/changed; cat D/changed; echo; test -e D/added || echo missing; find . -type f | sort";
        String before = Run.shell(look, mnt).quietly();
        Object inode = Files.getAttribute(mnt.resolve("D/same"), "unix:ino");

        try (var open = new FileInputStream(mnt.resolve("D/changed").toFile())) {
            addPatch();

            assertThat(Run.shell(look, mnt).lines())
                    .containsExactly(
                            "14", "14", "new and longer", "./D/added", "./D/changed", "./D/same", "./turns/folder");
            assertThat(mnt.resolve("Gone")).doesNotExist();
            assertThat(open.getChannel().size()).isEqualTo(3);
            assertThat(open.readAllBytes()).asString(UTF_8).isEqualTo("old");
        }
        assertThat(Files.getAttribute(mnt.resolve("D/same"), "unix:ino")).isEqualTo(inode);
        assertThat(status().get("layers").toString()).containsSubsequence("fix_P.pak", "base.pak");

        try (var open = new FileInputStream(mnt.resolve("D/added").toFile())) {
            Files.delete(patch);
            layer("remove", patch);

            assertThat(Run.shell(look, mnt).quietly()).isEqualTo(before);
            assertThat(open.readAllBytes()).asString(UTF_8).isEqualTo("added");
        }
        unmount();
        assertThat(Files.readAllLines(log)).containsExactly("\"../../../D/changed\" 1", "\"../../../D/added\" 2");
    }

    @Test
    void aReplacedFileThatIsOpenAnswersAllThatAnOpenFileIsAsked() {
        mount(paks);

        Run.python("""
                import mmap, os, subprocess, sys
                pakfs, mnt, patch = sys.argv[1:]
                file = os.open(mnt + '/D/changed', os.O_RDONLY)
                said = subprocess.run([pakfs, 'layer', 'add', mnt, patch], check=True, capture_output=True)
                assert b'the file turns is hidden by a folder' in said.stderr
                assert os.stat(mnt + '/D/changed').st_size == 14 and os.fstat(file).st_size == 3
                assert os.fstatvfs(file).f_blocks > 0 and os.getxattr(file, 'user.pakfs.container') == b'base.pak'
                assert mmap.mmap(file, 0, mmap.MAP_SHARED, mmap.PROT_READ)[:] == b'old'
                """, Run.LAUNCHER, mnt, patch).quietly();
    }

    @Test
    void aRebuiltPatchIsReadAnewAndALayerGoesByItsNameOrItsPlaceInAFolder() throws IOException {
        mount(paks);
        addPatch();
        Sample.at(temp, "fix_P.pak")
                .encrypted(2)
                .file("D/changed", "second try")
                .write();
        layer("add", patch, "--key", Sample.hex(2));
        assertThat(text("D/changed")).isEqualTo("second try");

        layer("remove", paks.resolve("base.pak"));
        assertThat(mnt.resolve("D").toFile().list()).containsExactly("changed");
        layer("add", paks);
        layer("remove", "fix_P.pak");
        assertThat(text("D/changed")).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"assets", "build"})
    void aChangeThatFailsSaysWhyAndChangesNothing(String view) throws IOException {
        mount("--view", view, temp.resolve("staged"));
        String before = status().get("layers").toString();

        Run.pakfs("layer", "add", mnt, temp.resolve("none.pak")).failed(3, "none.pak", "no such file");
        Run.pakfs("layer", "add", mnt, Files.writeString(temp.resolve("cut.pak"), "cut"))
                .failed(3, "cut.pak", "cut short");
        Run.pakfs("layer", "add", mnt, temp).failed(2, "the mount in it");
        Run.pakfs("layer", "remove", mnt, patch).failed(1, "fix_P.pak");
        Run.pakfs("layer", "remove", mnt, temp.resolve("staged")).failed(2, "staged");
        Run.pakfs("layer", "add", paks, patch).failed(1, "no build is mounted");

        assertThat(status().get("layers").toString()).isEqualTo(before);
    }

    @Test
    void inTheBuildViewAPatchComesAndGoesUnderWhatWasWrittenAndIsSpreadAndLogged() throws IOException {
        Path log = temp.resolve("open.log");
        Path folder = mnt.resolve("G/Content/Paks");
        mount("--view", "build", temp.resolve("staged"), "--exact", "--fileopen-log", log);
        Files.writeString(folder.resolve("mine.txt"), "mine");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("base.pak", "mine.txt");

        layer("add", patch);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("base.pak", "fix_P.pak", "mine.txt");
        try (var open = new FileInputStream(folder.resolve("fix_P.pak").toFile())) {
            layer("remove", patch);
            layer("remove", "base.pak");

            assertThat(folder.toFile().list()).containsExactly("mine.txt");
            assertThat(folder.resolve("fix_P.pak")).doesNotExist();
            assertThat(open.readNBytes(1000)).asString(UTF_8).contains("new and longer");
        }
        unmount();
        assertThat(log).hasContent("\"../../../D/changed\" 1");
    }

    @Test
    void readersSeeOneVersionOrTheOtherAndNoErrorAndAKillDuringChangesHangsNobody() throws Exception {
        Sample base = sample("many.pak");
        Sample many = Sample.at(temp, "many_P.pak");
        for (int i = 0; i < 300; i++) {
            base.file("M/" + i, "o".repeat(5000 + i));
            many.file("M/" + i, "n".repeat(9000 + i));
        }
        base.write();
        Path second = many.write();
        long pid = mount(paks);
        Path stop = temp.resolve("stop");
        Future<Outcome> readers = CompletableFuture.supplyAsync(() -> Run.python("""
                import os, sys, threading
                seen = set()
                def read():
                    try:
                        while not os.path.exists(sys.argv[2]):
                            assert len(set(os.listdir(sys.argv[1]))) == 300
                            for i in range(300):
                                text = open(f'{sys.argv[1]}/{i}').read()
                                assert text in ('o' * (5000 + i), 'n' * (9000 + i))
                                seen.add(text[0])
                    except OSError:
                        if not os.path.exists(sys.argv[2] + '.soon'):
                            raise
                threads = [threading.Thread(target=read) for _ in range(8)]
                [thread.start() for thread in threads]
                [thread.join() for thread in threads]
                print(*sorted(seen))
                """, mnt.resolve("M"), stop));

        Run.waitUntil(() -> status().get("opens").getAsInt() > 0);
        for (int round = 0; round < 20; round++) {
            layer(round % 2 == 0 ? "add" : "remove", second);
            assertThat(text("M/7")).startsWith(round % 2 == 0 ? "n" : "o");
        }
        Files.createFile(temp.resolve("stop.soon"));
        CompletableFuture.delayedExecutor(30, TimeUnit.MILLISECONDS)
                .execute(() -> ProcessHandle.of(pid).orElseThrow().destroyForcibly());
        Run.pakfs("layer", "add", mnt, second);

        assertThat(readers.get().quietly()).isEqualTo("n o\n");
    }

    @Test
    void aRunningProgramAndAFileOpenForWritingOutliveTheirReplacement() {
        Path build = temp.resolve("build");
        Run.shell(
                        "mkdir \"$1\" \"$1.new\"; for to in \"$1\" \"$1.new\"; do cp /bin/bash \"$to\"; echo $to >\"$to/ini\"; done",
                        build)
                .succeeded();
        mount("--view", "build", build);

        Outcome run = Run.program(mnt.resolve("bash"), "-ec", """
                exec 7>>"$1/ini"; flock -n 7
                "$0" layer add "$1" "$2.new"
                flock -n "$1/ini" true || echo still locked
                echo saved >&7; exec 7>&-; cat "$1/ini"
                /proc/$$/exe -c 'echo started again'; true
                """, Run.LAUNCHER, mnt, build);

        assertThat(run.lines()).containsExactly("still locked", build.toString(), "saved", "started again");
    }

    private void layer(String action, Object source, Object... more) {
        Run.pakfs("layer", action, mnt, source, List.of(more)).quietly();
    }

    /** In the asset view, the patch as first written hides a file of the base. */
    private void addPatch() {
        assertThat(Run.pakfs("layer", "add", mnt, patch).succeeded().err())
                .isEqualTo("pakfs: warning: base.pak: the file turns is hidden by a folder of the same name.\n");
    }
}
