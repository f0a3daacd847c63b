package dev.pakfs.tests.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelBuildViewTest extends BuildViewBehaviour {
    @Test
    void aContainerIsNotCachedASecondTimeAndCanStillBeMappedAndChanged() throws IOException {
        Path pak = sample("a.pak")
                .file("G/Content/A.uasset", Sample.prose(1 << 20, 1))
                .write();
        Files.copy(pak, staged.resolve("Movie.mp4"));
        mount("--view", "build", staged);

        assertThat(mnt.resolve(PAKS + "a.pak")).hasSameBinaryContentAs(pak);
        assertThat(mnt.resolve("Movie.mp4")).hasSameBinaryContentAs(pak);

        assertThat(cachedBytes(mnt.resolve(PAKS + "a.pak"))).isZero();
        assertThat(cachedBytes(mnt.resolve("Movie.mp4"))).isGreaterThanOrEqualTo(Files.size(pak));
        Run.python("""
                import mmap, os, sys
                shipped = open(sys.argv[2], 'rb').read()
                file = os.open(sys.argv[1], os.O_RDWR)
                with mmap.mmap(file, 0) as mapped:
                    assert mapped[:] == shipped
                    mapped[:2] = b'ab'
                    assert os.pread(file, 3, 0) == b'ab' + shipped[2:3]
                    os.pwrite(file, b'cd', 0)
                    assert mapped[:3] == b'cd' + shipped[2:3]
                assert open(sys.argv[2], 'rb').read() == shipped
                """, mnt.resolve(PAKS + "a.pak"), pak).quietly();
    }

    @Test
    void aLoggedRunGetsAProgramWholeAtItsFirstOpenAndNeverOverAChange() throws IOException {
        byte[] program = Sample.prose(3_000_000, 1);
        Files.write(staged.resolve("data"), program);
        ByteBuffer.wrap(program).put("\u007FELF".getBytes(UTF_8));
        Files.write(staged.resolve("lib.so"), program);
        for (int copy = 0; copy < 20; copy++) {
            Files.write(staged.resolve(copy + ".so"), Arrays.copyOf(program, 16 << 20));
        }
        mount("--view", "build", staged, "--fileopen-log", log);

        assertThat(cachedBytes(mnt.resolve("data"))).isZero();
        assertThat(cachedBytes(mnt.resolve("lib.so"))).isGreaterThanOrEqualTo(program.length);
        assertThat(mnt.resolve("lib.so")).hasBinaryContent(program);
        Run.python("""
                import os, sys
                from concurrent.futures import ThreadPoolExecutor
                os.chdir(sys.argv[1])
                with ThreadPoolExecutor(2) as pool:
                    for copy in range(20):
                        path = f'{copy}.so'
                        opening = pool.submit(os.open, path, os.O_RDONLY)
                        pool.submit(os.truncate, path, 3).result()
                        file = opening.result()
                        os.truncate(path, 16 << 20)
                        assert os.pread(file, 16 << 20, 0) == b'\\x7fEL'.ljust(16 << 20, b'\\0')
                """, mnt).quietly();
    }

    @Test
    void preloadBringsTheWindowsOfARecordedRunFromTheDisk() throws Exception {
        Sample store = sample("a.utoc");
        for (String name : List.of("A", "B", "C", "D", "E")) {
            store.file("G/Content/" + name + ".ubulk", new byte[16 << 20]);
        }
        store.write();
        Path data = paks.resolve("a.ucas");
        Files.writeString(log, "\"../../../G/Content/D.ubulk\" 1\n");
        Run.shell("sync \"$1\"; dd if=\"$1\" iflag=nocache count=0 status=none", data)
                .quietly();
        assumeTrue(cachedBytes(data) == 0, "the temporary folder is not on a disk");

        mount("--view", "build", staged, "--preload", log);

        Run.waitUntil(() -> cachedBytes(data) >= 16 << 20);
        assertThat(cachedBytes(data)).isLessThan(Files.size(data));
    }

    @Test
    void aFileThatIsReplacedAgainAndAgainCanAlwaysBeOpenedAndIsThenLetGo() throws Exception {
        long pid = mount("--view", "build", staged);
        Path descriptors = Path.of("/proc/" + pid + "/fd");
        int before = descriptors.toFile().list().length;

        Run.python("""
                import os, sys
                os.chdir(sys.argv[1])
                def save(number):
                    with open('draft', 'w') as draft:
                        draft.write(f'{number} ' * 100)
                    os.rename('draft', 'Game.sh')
                save(0)
                if os.fork() == 0:
                    for number in range(1000):
                        save(number)
                    os._exit(0)
                while os.waitpid(-1, os.WNOHANG)[0] == 0:
                    words = open('Game.sh').read().split()
                    assert len(words) == 100 and len(set(words)) == 1
                """, mnt).quietly();

        Run.waitUntil(() -> descriptors.toFile().list().length <= before + 3);
    }

    @Test
    void theWritableLayerMayLieInNoSourceAndServeOnlyOneMount() throws IOException {
        run("true", "--writes", staged.resolve("Saved")).failed(5, "would change a source");
        run("true", "--writes", temp).failed(5, "would change a source");
        run("true", "--fileopen-log", staged.resolve("open.log")).failed(5, "would change a source");
        assertThat(staged.toFile().list()).containsExactlyInAnyOrder("G", "Game.sh");

        mount("--view", "build", staged, "--writes", temp.resolve("kept"));
        run("true", "--writes", temp.resolve("kept")).failed(5, "another mount writes to it");
        unmount();
        Files.createFile(temp.resolve("kept/.pakfs-2-deleted.x"));
        run("true", "--writes", temp.resolve("kept")).failed(3, "a newer pakfs");
    }

    @Test
    void aKeptLayerOfFormat1Opens() throws IOException {
        Path kept = Files.createDirectories(temp.resolve("kept/G")).getParent();
        Files.createFile(kept.resolve(".pakfs-1-deleted.Game.sh"));
        Files.createFile(kept.resolve(".pakfs-1-deleted.G"));
        Files.createFile(kept.resolve(".pakfs-1-draft.1"));
        Files.createFile(kept.resolve("G/mine"));

        assertThat(run("find .", "--writes", kept).lines()).containsExactly(".", "./G", "./G/mine");
    }
}
