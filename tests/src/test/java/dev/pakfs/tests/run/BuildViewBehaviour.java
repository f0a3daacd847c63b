package dev.pakfs.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.KeyGuid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What both back ends must do in the build view. */
abstract class BuildViewBehaviour extends MountTestBase {
    static final String PAKS = "G/Content/Paks/";

    Path staged;
    Path log;

    @BeforeEach
    void stage() throws IOException {
        staged = temp.resolve("staged");
        log = temp.resolve("open.log");
        paks = Files.createDirectories(staged.resolve(PAKS));
        Files.writeString(staged.resolve("Game.sh"), "#!/bin/sh\necho started\n");
    }

    Outcome run(String script, Object... arguments) {
        return Run.program(
                Run.LAUNCHER, "run", staged, "--backend", backend(), List.of(arguments), "--", "bash", "-ec", script);
    }

    Outcome runPython(String script, Object... arguments) {
        return Run.program(
                Run.LAUNCHER,
                "run",
                staged,
                "--backend",
                backend(),
                List.of(arguments),
                "--",
                "python3",
                "-c",
                script,
                temp);
    }

    List<String> logged() throws IOException {
        return Files.readAllLines(log).stream()
                .map(line -> line.replaceAll("^\"../../../|\" \\d+$", ""))
                .toList();
    }

    @Test
    void foldersAreMergedWithModesLinksAndEmptyFoldersWhateverTheCase() {
        Run.shell("""
                cd "$1"; chmod 750 Game.sh; mkdir -p Empty G/Binaries; chmod 550 Empty
                echo old >G/Binaries/libx.so.1; ln -s libx.so.1 G/Binaries/libx.so; ln -s /nowhere Dangling
                mkdir -p ../over/g/BINARIES; echo new >../over/g/BINARIES/LIBX.so.1
                """, staged).succeeded();

        Outcome run = run(
                "./game.SH; cat g/binaries/libx.so; readlink Dangling; stat -c %a Game.sh Empty; ls -A . Empty; test -e G/.ciopfs",
                temp.resolve("over"));

        assertThat(run.quietly().lines())
                .containsExactly(
                        "started",
                        "new",
                        "/nowhere",
                        "750",
                        "750",
                        ".:",
                        "Dangling",
                        "Empty",
                        "G",
                        "Game.sh",
                        "",
                        "Empty:");
    }

    @Test
    void aContainerAppearsInThePaksFolderWithItsCompanionsAndAnEmptyPakOfItsKey() throws IOException {
        var guid = new KeyGuid("0123456789ABCDEF0123456789ABCDEF");
        Files.createDirectories(staged.resolve("Engine/Content/Paks"));
        Path patch = Sample.at(temp.resolve("out"), "Fix_P.utoc")
                .with(options -> options.withKey(CipherMode.ECB, Sample.KEY, guid))
                .file("G/Content/A.uasset", "a")
                .write();
        Sample.at(temp.resolve("mods"), "Mod_P.pak").file("a", "a").write();
        Run.program(mountCommand("--view", "build", staged, patch, temp.resolve("mods")))
                .quietly();

        assertThat(mnt.resolve(PAKS).toFile().list())
                .containsExactlyInAnyOrder("Fix_P.pak", "Fix_P.utoc", "Fix_P.ucas", "Mod_P.pak");
        assertThat(mnt.resolve(PAKS + "Fix_P.utoc")).hasSameBinaryContentAs(patch);
        Path alone = Files.copy(mnt.resolve(PAKS + "Fix_P.pak"), temp.resolve("alone.pak"));
        assertThat(Run.pakfs("ls", alone).lines()).isEmpty();
        assertThat(Run.pakfs("info", alone, "--json").quietly()).containsIgnoringCase(guid.digits());
    }

    @Test
    void aReadLogsWhatItTouchesAndNeitherReadAheadNorTheCacheChangesThat() throws IOException {
        Sample store = sample("a.utoc");
        for (String name : List.of("A", "B", "C", "D", "E")) {
            store.file("G/Content/" + name + ".uasset", name.repeat(4096));
        }
        store.write();
        Path trace = temp.resolve("trace");

        Outcome run = runPython("""
                import mmap, os
                file = os.open('g/CONTENT/paks/A.UCAS', os.O_RDONLY)
                assert os.pread(file, 4096, 4096) == os.pread(file, 4096, 4096) == b'B' * 4096
                assert mmap.mmap(file, 0, mmap.MAP_PRIVATE, mmap.PROT_READ)[3 * 4096] == ord('D')
                assert not os.path.exists('G/Content/Movies/Intro.mp4') and not os.path.exists('G/Content/None.ini')
                """, "--fileopen-log", log, "--trace", trace);

        assertThat(run.succeeded().err()).hasLineCount(1).contains("candidates", "--exact");
        assertThat(logged()).containsExactly("G/Content/B.uasset", "G/Content/D.uasset");
        List<JsonObject> events = Files.readAllLines(trace).stream()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .toList();
        assertThat(events)
                .filteredOn(event -> !event.has("staged"))
                .extracting(event -> event.get("op").getAsString() + " "
                        + event.get("path").getAsString() + " " + event.get("candidate"))
                .containsExactly(
                        "open G/Content/B.uasset true",
                        "read G/Content/B.uasset true",
                        "read G/Content/B.uasset true",
                        "open G/Content/D.uasset true",
                        "read G/Content/D.uasset true",
                        "missing G/Content/Movies null",
                        "missing G/Content/None.ini null");
    }

    @Test
    void inALoggedRunALooseFileIsNotReadAPageAtATime() throws IOException {
        Files.write(staged.resolve("Movie.mp4"), new byte[16 << 20]);
        long pid = mount("--view", "build", staged, "--fileopen-log", log);
        Path counters = Path.of("/proc/" + pid + "/io");
        ToLongFunction<String> writes = text -> Long.parseLong(text.replaceFirst("(?s).*syscw: (\\d+).*", "$1"));
        long before = writes.applyAsLong(Files.readString(counters));

        Run.program("dd", "if=" + mnt.resolve("Movie.mp4"), "of=/dev/null", "bs=128K")
                .succeeded();

        // Each reply is one write. There are 4,096 pages, and 128 reads.
        assertThat(writes.applyAsLong(Files.readString(counters)) - before).isBetween(128L, 512L);
    }

    @Test
    void withoutTheKeyAContainerIsStillSpreadAndItsChunksAreLoggedByTheirIds() throws IOException {
        sample("a.utoc")
                .encrypted(1)
                .file("G/Content/A.uasset", "a")
                .file("G/Content/B.uasset", "b")
                .write();
        String script = "dd if=G/Content/Paks/a.ucas of=/dev/null bs=256K skip=1 count=1 status=none";

        assertThat(run(script, "--exact", "--fileopen-log", log).succeeded().err())
                .hasLineCount(1)
                .contains("a.utoc", "--key", "chunk ids");
        assertThat(logged())
                .containsExactly(
                        ".chunks/" + ChunkTypes.usualFor(new TocVersion(8)).idOf("G/Content/B.uasset"));
        run(script, "--exact", "--fileopen-log", log, "--key", Sample.hex(1)).quietly();
        assertThat(logged()).containsExactly("G/Content/B.uasset");
    }

    @Test
    void aContainerBehindALinkIsServedItselfSoThatItsReadsAreSeen() throws IOException {
        Path elsewhere = Sample.at(temp.resolve("store"), "a.pak")
                .file("G/Config/a.ini", "a")
                .write();
        Files.createSymbolicLink(paks.resolve("a.pak"), elsewhere);

        run("cat G/Content/Paks/a.pak Game.sh >/dev/null", "--exact", "--fileopen-log", log)
                .quietly();

        assertThat(logged()).containsExactly("G/Config/a.ini");
    }

    @Test
    void unpackReplacesPaksByTheirMergedContents() throws IOException {
        sample("a.pak")
                .codec(Codec.ZLIB)
                .encrypted(1)
                .file("G/Content/A.uasset", "old")
                .file("G/Content/B.uasset", "b")
                .write();
        sample("a_P.pak")
                .file("G/Content/A.uasset", "new ")
                .delete("G/Content/B.uasset")
                .write();

        Outcome run = run(
                "cat G/Content/A.uasset; find G -type f", "--unpack", "--key", Sample.hex(1), "--fileopen-log", log);

        assertThat(run.quietly()).isEqualTo("new G/Content/A.uasset\n");
        assertThat(logged()).containsExactly("G/Content/A.uasset");
        run("true", "--unpack").failed(4, "a.pak", "--key");
    }

    /** The same seeded operations go to the mount and to a copy on the host, over three mounts of one layer. */
    @Test
    void theWritableLayerBehavesAsARealFolderAndOutlivesTheMount() throws IOException {
        Run.shell("""
                cd "$1"; for folder in . a a/b c c/a; do mkdir -p $folder; for file in x y; do seq 5000 >$folder/$file; done; done
                ln -s x a/z; cp -a . ../model; cp -a . ../pristine
                """, staged).succeeded();
        String script = Files.readString(Needs.ROOT.resolve("tests/src/test/python/random_writes.py"));

        for (int seed = 0; seed < 3; seed++) {
            runPython("SEED = " + seed + "\n" + script, "--writes", temp.resolve("writes"))
                    .quietly();
        }

        Run.shell("diff -r --no-dereference \"$1/staged\" \"$1/pristine\"", temp)
                .succeeded();
    }

    @Test
    void aFileStaysOneFileThroughItsCopyingRemovalAndOtherSpellings() {
        runPython("""
                import fcntl, mmap, os, subprocess
                reader = os.open('Game.sh', os.O_RDONLY)
                inode = os.fstat(reader).st_ino
                writer = os.open('Game.sh', os.O_RDWR)
                fcntl.flock(writer, fcntl.LOCK_EX)
                with mmap.mmap(writer, 0) as mapped:
                    mapped[:2] = b'ab'
                os.fsync(writer)
                assert os.pread(reader, 4, 0) == b'ab/b' and os.stat('GAME.SH').st_ino == inode
                assert subprocess.run(['flock', '-n', 'Game.sh', 'true']).returncode == 1
                os.rename('game.sh', 'Moved')
                assert not os.path.exists('Game.sh') and open('MOVED').read(2) == 'ab'
                with open('New', 'w+') as new:
                    os.unlink('New')
                    new.write('still here')
                    new.seek(0)
                    assert new.read() == 'still here' and not os.path.exists('new')
                """).quietly();
    }

    @Test
    void whatIsWrittenIsDiscardedUnlessKeptAndALaunchersChmodCopiesNothing() throws IOException {
        Run.shell("chmod 755 \"$1/Game.sh\"", staged).succeeded();
        String script =
                "chmod +x Game.sh; mkdir -p G/Saved/Logs; echo line >>G/Saved/Logs/G.log; cat g/saved/logs/g.log";
        Path kept = temp.resolve("kept");

        assertThat(run(script).quietly())
                .isEqualTo(run(script).quietly())
                .isEqualTo(run(script, "--writes", kept).quietly());

        try (Stream<Path> files = Files.walk(kept)) {
            assertThat(files.filter(Files::isRegularFile)).containsExactly(kept.resolve("G/Saved/Logs/G.log"));
        }
        assertThat(staged.resolve("G/Saved")).doesNotExist();
    }

    @Test
    void aFullDiskGivesEnospcAndLeavesEveryFileWhole() throws IOException {
        Files.write(staged.resolve("big"), Sample.noise(3 << 20, 1));
        Path small = Files.createDirectory(temp.resolve("small"));
        Needs.require(
                Run.program("mount", "-t", "tmpfs", "-o", "size=2m", "small", small)
                                .code()
                        == 0,
                "the right to mount a tmpfs");
        try {
            runPython("""
                    import errno, os, subprocess, sys
                    def fails(action):
                        try:
                            action()
                        except OSError as error:
                            return error.errno == errno.ENOSPC
                    shipped = open(sys.argv[1] + '/staged/big', 'rb').read()
                    assert fails(lambda: os.write(os.open('big', os.O_WRONLY), b'x')) and fails(lambda: os.rename('big', 'b'))
                    assert open('big', 'rb').read() == shipped and not os.path.exists('b')
                    file = os.open('fill', os.O_WRONLY | os.O_CREAT)
                    count = os.write(file, shipped)
                    assert 1 << 20 < count < len(shipped) and fails(lambda: os.write(file, shipped))
                    os.close(file)
                    assert open('fill', 'rb').read() == shipped[:count] == open(sys.argv[1] + '/small/fill', 'rb').read()
                    os.truncate('fill', 0)
                    file = os.open('fill', os.O_WRONLY)
                    assert fails(lambda: os.posix_fallocate(file, 0, 3 << 20)) and os.fstat(file).st_size == 0
                    assert subprocess.run(['fallocate', '-l', '1M', 'fill']).returncode == 0 and os.stat('fill').st_size == 1 << 20
                    open('after', 'w').write('room again')
                    """, "--writes", small).quietly();
            assertThat(small.toFile().list()).containsExactlyInAnyOrder("fill", "after");
        } finally {
            Run.program("umount", small).succeeded();
        }
    }
}
