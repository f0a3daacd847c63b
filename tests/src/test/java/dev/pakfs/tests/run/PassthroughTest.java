package dev.pakfs.tests.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code --passthrough}: the kernel reads the host's files itself, and must never write them. */
class PassthroughTest extends MountTestBase {
    private static final String PAK = "G/Content/Paks/a.pak";

    private Path staged;

    @BeforeEach
    void stage() throws IOException {
        staged = temp.resolve("staged");
        paks = Files.createDirectories(staged.resolve(PAK).getParent());
        sample("a.pak").file("G/Content/A.uasset", Sample.prose(300_000, 1)).write();
        Files.writeString(staged.resolve("G/Content/a.ini"), "shipped");
    }

    /** The test of the machine does not ask pakfs, whose refusal could be a fault. */
    private long mountWithPassthrough(Object... more) {
        Runtime.Version kernel =
                Runtime.Version.parse(System.getProperty("os.version").replaceFirst("(\\d+\\.\\d+).*", "$1.1"));
        assumeTrue(
                kernel.compareTo(Runtime.Version.parse("6.9")) >= 0
                        && System.getProperty("user.name").equals("root"),
                "passthrough needs root, and Linux 6.9 or later");
        long pid = mount("--view", "build", staged, "--passthrough", List.of(more));
        assertThat(status().getAsJsonArray("errors")).isEmpty();
        return pid;
    }

    @Test
    void readsMappingsAndProgramsGoOnWhileTheDaemonIsStopped() throws IOException {
        Run.shell("cp /bin/echo \"$1\"", staged).succeeded();
        long pid = mountWithPassthrough();

        assertThat(Run.program(mnt.resolve("ECHO"), "hello").quietly()).isEqualTo("hello\n");
        Run.python("""
                import mmap, os, signal, sys
                shipped = open(sys.argv[2], 'rb').read()
                files = [os.open(sys.argv[1], os.O_RDONLY) for _ in range(2)]
                mapped = mmap.mmap(files[1], 0, mmap.MAP_SHARED, mmap.PROT_READ)
                def stalled(*_):
                    raise TimeoutError
                signal.signal(signal.SIGALRM, stalled)
                signal.alarm(20)
                os.kill(int(sys.argv[3]), signal.SIGSTOP)
                try:
                    assert os.pread(files[0], 1 << 20, 0) == shipped
                    assert mapped[:] == shipped
                finally:
                    os.kill(int(sys.argv[3]), signal.SIGCONT)
                """, mnt.resolve(PAK), staged.resolve(PAK), pid).quietly();
    }

    @Test
    void aFileIsChangedOnlyOnceItsReadersHaveClosedItAndTheSourceNever() throws IOException {
        mountWithPassthrough();

        Run.python("""
                import errno, os, sys
                path = sys.argv[1]
                with open(path) as reader:
                    for change in lambda: open(path, 'r+'), lambda: os.truncate(path, 1):
                        try:
                            change()
                            assert False
                        except OSError as refusal:
                            assert refusal.errno == errno.ETXTBSY
                    os.chmod(path, 0o600)
                    assert reader.read() == open(path).read() == 'shipped'
                with open(path, 'a') as writer, open(path) as reader:
                    writer.write(' and changed')
                    writer.flush()
                    assert reader.read() == 'shipped and changed'
                assert open(path).read() == 'shipped and changed'
                """, mnt.resolve("G/Content/a.ini")).quietly();

        assertThat(staged.resolve("G/Content/a.ini")).hasContent("shipped");
    }

    @Test
    void readersThatRaceWithAWriterSeeTheOldBytesOrTheNewAndLeaveNothingOpen() throws Exception {
        for (int file = 0; file < 300; file++) {
            Files.writeString(staged.resolve("file" + file), "old");
        }
        mountWithPassthrough();

        Run.python("""
                import os, sys
                from concurrent.futures import ThreadPoolExecutor
                os.chdir(sys.argv[1])
                def read(path):
                    assert open(path).read() in ('old', 'new')
                def write(path):
                    with open(path, 'r+') as file:
                        file.write('new')
                    assert open(path).read() == 'new'
                with ThreadPoolExecutor(3) as pool:
                    for file in range(300):
                        for job in [pool.submit(work, f'file{file}') for work in (read, write, read)]:
                            job.result()
                """, mnt).quietly();

        assertThat(Run.shell("cat \"$1\"/file*", staged).quietly()).isEqualTo("old".repeat(300));
        // A write lease is granted only on a file that nobody else has open, the kernel included.
        String leases = """
                import fcntl, glob, os, sys
                for path in glob.glob(sys.argv[1] + '/file*'):
                    with open(path) as file:
                        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
                """;
        Run.waitUntil(() -> Run.python(leases, staged).code() == 0);
    }

    /** An overlay truncates a file of its lower layer as it is opened, even for reading. */
    @Test
    void aBuildMayLieOnAnOverlayAndATruncatingOpenEmptiesOnlyTheCopy() throws IOException {
        mountWithPassthrough();
        unmount();
        Path merged = temp.resolve("merged");
        Run.shell(
                        "cd \"$1\"; mkdir upper work merged; mount -t overlay -o lowerdir=staged,upperdir=upper,workdir=work x merged",
                        temp)
                .succeeded();
        try {
            staged = merged;
            mountWithPassthrough();

            Run.python("""
                    import os, sys
                    os.chdir(sys.argv[1])
                    assert open('a.ini').read() == 'shipped'
                    assert os.read(os.open('a.ini', os.O_RDONLY | os.O_TRUNC), 9) == b''
                    with open('Paks/a.pak', 'w') as file:
                        file.write('new')
                    assert open('Paks/a.pak').read() == 'new' and os.path.getsize('a.ini') == 0
                    """, mnt.resolve("G/Content")).quietly();

            assertThat(status().getAsJsonArray("errors")).isEmpty();
            assertThat(temp.resolve("upper")).isEmptyDirectory();
        } finally {
            forceUnmount();
            Run.program("umount", "-l", merged).succeeded();
        }
    }

    @Test
    void aLoggedContainerIsStillLoggedAndSoIsTheOpeningOfALooseFile() throws IOException {
        Path log = temp.resolve("open.log");
        mountWithPassthrough("--fileopen-log", log);

        Run.program("cat", mnt.resolve("G/Content/a.ini"), mnt.resolve(PAK)).succeeded();
        unmount();

        assertThat(Files.readAllLines(log))
                .containsExactly("\"../../../G/Content/a.ini\" 1", "\"../../../G/Content/A.uasset\" 2");
    }

    @Test
    void aFileThatWasReplacedOnTheHostIsNotHandedOverAndANewLayerIs() throws IOException {
        mountWithPassthrough();
        Path layer = Files.createDirectories(temp.resolve("over/G/Content"));
        Files.writeString(layer.resolve("a.ini"), "layer");

        Files.writeString(staged.resolve("G/Content/a.ini"), "another build");
        assertThat(Run.program("cat", mnt.resolve("G/Content/a.ini")).err()).contains("Input/output error");

        Run.pakfs("layer", "add", mnt, temp.resolve("over")).succeeded();
        assertThat(text("G/Content/a.ini")).isEqualTo("layer");
    }

    @Test
    void withoutTheCapabilityItSaysSoAndServesTheReadsItself() throws IOException {
        mountWithPassthrough();
        unmount();

        // In a user namespace of its own a process may mount, but has no capability over the machine.
        Outcome outcome = Run.program(
                "unshare", "-Urm", Run.LAUNCHER, "run", staged, "--passthrough", "--", "cat", "G/Content/a.ini");

        assertThat(outcome.succeeded().out()).isEqualTo("shipped");
        assertThat(outcome.err()).hasLineCount(1).contains("--passthrough", "CAP_SYS_ADMIN");
    }

    @Test
    void theJnrBackEndSaysThatItHasNoneAndOtherViewsRefuseIt() throws IOException {
        Outcome outcome =
                Run.program(Run.LAUNCHER, "mount", "--view", "build", staged, mnt, "--passthrough", "--backend", "jnr");

        assertThat(outcome.succeeded().err()).hasLineCount(1).contains("--passthrough", "kernel back end");
        assertThat(status().get("errors").toString()).contains("--passthrough");
        assertThat(text("G/Content/a.ini")).isEqualTo("shipped");
        Run.pakfs("mount", staged, mnt, "--passthrough").failed(2, "--passthrough", "--view build");
    }
}
