package dev.pakfs.tests.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No command waits for ever on a daemon, a log's reader or a socket that has gone. Time limits are cut short. */
class StalledMountTest extends MountTestBase {
    private static final List<String> HASTY = List.of("env", "PAKFS_JAVA_OPTS=-Dpakfs.stallSeconds=3");

    private final List<ProcessHandle> started = new ArrayList<>();

    @BeforeEach
    void writeBuild() {
        sample("a.pak").file("a", Sample.noise(1 << 16, 1)).write();
    }

    @AfterEach
    void endWhatWasStarted() {
        started.forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void aStoppedRunHoldsUpNoOtherCommandAndYieldsToForce() throws Exception {
        Process run = start(Run.LAUNCHER, "run", paks, "--", "sh", "-c", "pwd; exec sleep 100");
        String place = run.inputReader(UTF_8).readLine();
        try {
            Run.shell("kill -STOP $1", run.pid()).quietly();

            Run.program(Run.LAUNCHER, "run", paks, "--", "true").quietly();
            assertThat(aloneWithStatus(() -> Run.pakfs("status")).out())
                    .contains(place + "  pid " + run.pid() + ", stopped");
            Run.pakfs("status", place).failed(5, "is stopped", "kill -CONT");
            Run.pakfs("layer", "add", place, paks).failed(5, "is stopped");
            Run.pakfs("unmount", place).failed(5, "is stopped", "--force");
            Run.program(Run.LAUNCHER, "mount", paks, place).failed(5, "already mounted");
            Run.program("env", "PAKFS_JAVA_OPTS=-Dpakfs.stallSeconds=1", Run.LAUNCHER, "mount", paks, place + "/a/b")
                    .failed(5, "does not answer");

            Run.pakfs("unmount", place, "--force").quietly();
            assertThat(run.waitFor()).isEqualTo(143);
        } finally {
            Run.shell("kill -CONT $1 || true; umount -f \"$2\" || true", run.pid(), place);
        }
    }

    @Test
    void aDaemonThatTakesACommandAndSaysNothingIsGivenUp() throws Exception {
        Path socket = privateFolder().resolve(mount(paks) + ".sock");
        Path silent = temp.resolve("silent");
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(silent));
            Path link = Files.createSymbolicLink(
                    privateFolder().resolve(temp.getFileName().toString()), silent);
            Files.move(link, socket, StandardCopyOption.ATOMIC_MOVE);

            Run.program("env", "PAKFS_JAVA_OPTS=-Dpakfs.stallSeconds=1", Run.LAUNCHER, "status", mnt)
                    .failed(5, "does not answer", "--force");
        }
    }

    @Test
    void aSocketThatACleanerDeletesComesBackAndADeletedLogIsReported() throws IOException {
        Path log = temp.resolve("open.log");
        long pid = mount(paks, "--fileopen-log", log);
        Files.delete(privateFolder().resolve(pid + ".sock"));
        Files.delete(log);

        assertThat(status().get("pid").getAsLong()).isEqualTo(pid);
        // systemd-tmpfiles passes over a folder that it cannot lock.
        assertThat(Run.program("flock", "--nonblock", privateFolder(), "true").code())
                .isEqualTo(1);
        Run.pakfs("unmount", mnt).failed(5, "log is incomplete", "open.log", "deleted");
    }

    @Test
    void aLogsReaderThatStallsCostsTheLogButNotTheRun() throws IOException {
        Path pipe = temp.resolve("pipe");
        Run.program("mkfifo", pipe).quietly();
        start("sh", "-c", "exec sleep 100 <\"$0\"", pipe);
        // More lines than the pipe and the queue hold together.
        String reads = "import os\nf = os.open('a.pak', 0)\nfor i in range(70000): os.pread(f, 1, 0)\nprint('done')";

        Outcome run =
                Run.program(HASTY, Run.LAUNCHER, "run", paks, "--trace", pipe, "--exact", "--", "python3", "-c", reads);

        assertThat(run.out()).isEqualTo("done\n");
        run.failed(5, "pipe", "reader has stalled");
    }

    @Test
    void aPipeThatNothingReadsIsRefused() {
        Run.program("mkfifo", temp.resolve("pipe")).quietly();

        Run.program(
                        "env",
                        "PAKFS_JAVA_OPTS=-Dpakfs.stallSeconds=1",
                        mountCommand(paks, "--trace", temp.resolve("pipe")))
                .failed(5, "nothing reads");
    }

    @Test
    void aLogThatIsLostWhileNobodyListensIsReportedByTheNextStatus() throws Exception {
        ProcessHandle daemon =
                ProcessHandle.of(mount(paks, "--fileopen-log", "/dev/full")).orElseThrow();
        Path note = privateFolder().resolve(daemon.pid() + ".lost");
        assertThat(read("a", 0, 1)).hasSize(1);

        Outcome status = aloneWithStatus(() -> {
            daemon.destroy();
            Run.waitUntil(() -> Files.exists(note) && Files.size(note) > 0);
            return Run.pakfs("status");
        });

        assertThat(status.succeeded().err()).contains(mnt.toString(), "/dev/full", "No space");
        assertThat(note).doesNotExist();
    }

    private static Path privateFolder() {
        return Path.of("/tmp/pakfs-" + new UnixSystem().getUid());
    }

    private Process start(Object... command) throws IOException {
        Process process = new ProcessBuilder(Run.words(command)).start();
        started.add(process.toHandle());
        return process;
    }
}
