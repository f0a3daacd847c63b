package dev.pakfs.mount.jnr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.files.WritesFolder;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.kernel.KernelBackend;
import dev.pakfs.testing.Needs;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ListedView;
import dev.pakfs.vfs.tree.ViewNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real mounts that this JVM serves, so only child processes may use them. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackendsTest {
    @TempDir
    Path temp;

    private final CountDownLatch serverAnswers = new CountDownLatch(1);
    private final Semaphore waitingReads = new Semaphore(0);
    private final List<Throwable> problems = new CopyOnWriteArrayList<>();
    private final ListedView view = new ListedView();
    private Path mnt;

    /** A file whose reads never wait. */
    private static class ZeroFile implements ViewNode, Content {
        @Override
        public long modified() {
            return 1000;
        }

        @Override
        public boolean isSizeKnown() {
            return true;
        }

        @Override
        public long size() {
            return 4096;
        }

        @Override
        public Content open() {
            return this;
        }

        @Override
        public Object identity() {
            return this;
        }

        @Override
        public void read(long position, ByteBuffer into) {
            into.put(new byte[into.remaining()]);
        }
    }

    /** A file on a server that does not answer. */
    private final class StalledFile extends ZeroFile {
        @Override
        public void read(long position, ByteBuffer into) {
            waitingReads.release();
            try {
                serverAnswers.await();
            } catch (InterruptedException e) {
                throw new AssertionError("a worker was interrupted", e);
            }
            super.read(position, into);
        }
    }

    @BeforeEach
    void makeMountPoint() throws IOException {
        mnt = Files.createDirectory(temp.resolve("mnt"));
        Needs.fuse();
    }

    @AfterEach
    void unmount() throws Exception {
        serverAnswers.countDown();
        new ProcessBuilder("sh", "-c", "umount -f -l \"$0\" || fusermount3 -uz \"$0\"", mnt.toString())
                .start()
                .waitFor();
    }

    @ParameterizedTest
    @CsvSource({
        "kernel, false, cat",
        "kernel, true, echo x >>",
        "kernel, true, truncate -s 5",
        "jnr, false, dd iflag=direct bs=4096 if=/dev/stdin <",
        "jnr, true, dd iflag=direct bs=4096 if=/dev/stdin <"
    })
    void moreWaitingReadersThanWorkersCanAllBeKilled(String name, boolean writable, String command) throws Exception {
        boolean isKernel = name.equals("kernel");
        // Only the kernel back end adds workers.
        int readers = isKernel ? Math.max(2, TaskPool.CORES) + 2 : 2;
        for (int file = 0; file < readers; file++) {
            view.add("file" + file, new StalledFile());
        }
        Backend backend = isKernel ? new KernelBackend(Libc.load(), true) : new JnrBackend(FuseLibrary.LIBFUSE);
        backend.mount(
                filesystem(writable),
                mnt,
                new Backend.Settings("test", false, !isKernel, true, false, line -> {}, problems::add));

        List<Process> waiting = new ArrayList<>();
        for (int file = 0; file < readers; file++) {
            waiting.add(start("sh", "-c", "exec " + command.replace("echo", "/bin/echo") + " file" + file));
        }
        waitingReads.acquire(readers);

        assertCanBeKilled(waiting);
        serverAnswers.countDown();
        assertThat(output(start("sh", "-c", "wc -c <file0"))).isEqualTo("4096\n");
        assertThat(problems).isEmpty();
    }

    @Test
    void readersCanBeKilledWhileAWorkerWaitsForAFileThatNobodyHasOpened() throws Exception {
        assumeTrue(TaskPool.CORES > 1, "on one core no file is read ahead of its open");
        var settings = Backend.Settings.of("test", problems::add);
        List.of("scanned/a", "scanned/b", "scanned/c").forEach(path -> view.add(path, new ZeroFile()));
        view.add("scanned/next", new StalledFile());
        int otherWorkers = settings.workers() - 1;
        for (int folder = 0; folder < otherWorkers; folder++) {
            view.add(folder + "/file", new StalledFile());
        }
        new KernelBackend(Libc.load(), true).mount(filesystem(false), mnt, settings);
        assertThat(output(start("cat", "scanned/a", "scanned/b", "scanned/c"))).hasSize(3 * 4096);
        waitingReads.acquire();

        List<Process> waiting = new ArrayList<>();
        for (int folder = 0; folder < otherWorkers; folder++) {
            waiting.add(start("cat", folder + "/file"));
        }
        waitingReads.acquire(otherWorkers);

        assertCanBeKilled(waiting);
        assertThat(problems).isEmpty();
    }

    @Test
    void aTimersSignalDoesNotFailAReadThatIsMerelySlow() throws Exception {
        view.add("file", new StalledFile());
        new KernelBackend(Libc.load(), true).mount(filesystem(false), mnt, Backend.Settings.of("test", problems::add));

        Process reader = start("python3", "-c", """
                import ctypes, signal
                signal.signal(signal.SIGALRM, lambda *ignored: None)
                signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
                opened = ctypes.CDLL(None).open(b'file', 0) >= 0
                signal.setitimer(signal.ITIMER_REAL, 0)
                print(opened)
                """);
        waitingReads.acquire();
        Thread.sleep(300);
        serverAnswers.countDown();

        assertThat(output(reader)).isEqualTo("True\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void aWriteWithNoPrivilegeDropsTheSetIdBits(String name) throws Exception {
        Backend backend =
                name.equals("kernel") ? new KernelBackend(Libc.load(), true) : new JnrBackend(FuseLibrary.LIBFUSE);
        backend.mount(filesystem(true), mnt, Backend.Settings.of("test", problems::add));

        Process writer = start("sh", "-ec", """
                [ $(id -u) != 0 ] || unprivileged='setpriv --bounding-set -fsetid'
                touch written cut; chmod 6755 written cut; stat -c %a written
                $unprivileged sh -c 'echo x >>written; truncate -s 1 cut'
                stat -c %a written cut
                """);

        assertThat(output(writer)).isEqualTo("6755\n755\n755\n");
        assertThat((int) Files.getAttribute(temp.resolve("writes/written"), "unix:mode"))
                .isEqualTo(0100755);
    }

    /** Windows and macOS write through these callbacks. */
    @Test
    void theCallbacksByPathWriteAsARealFolderDoes() throws Exception {
        new JnrBackend(FuseLibrary.LIBFUSE)
                .mountByPath(filesystem(true), mnt, Backend.Settings.of("test", problems::add));
        Files.createDirectory(temp.resolve("model"));
        String script = Files.readString(Needs.ROOT.resolve("tests/src/test/python/random_writes.py"));

        assertThat(output(start("python3", "-c", "SEED = 1\n" + script + "print('same')", temp.toString())))
                .isEqualTo("same\n");
        assertThat(problems).isEmpty();
    }

    private static void assertCanBeKilled(List<Process> readers) throws InterruptedException {
        readers.forEach(Process::destroyForcibly);
        for (Process reader : readers) {
            assertThat(reader.waitFor(20, TimeUnit.SECONDS))
                    .as("the reader has ended")
                    .isTrue();
        }
    }

    private Filesystem filesystem(boolean writable) throws PakfsException {
        var readOnly = new ViewFilesystem(view, List.of());
        return writable
                ? new WritableFilesystem(readOnly, new WritesFolder(temp.resolve("writes"), true), System.err::println)
                : readOnly;
    }

    private Process start(String... command) throws IOException {
        return new ProcessBuilder(command)
                .directory(mnt.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }
}
