package dev.pakfs.tests.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The life of {@code pakfs run}. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunTest extends FolderTestBase {
    private Path staged;
    private Path log;
    private Process started;

    @BeforeEach
    void stage() throws IOException {
        Needs.fuse();
        staged = temp.resolve("staged");
        log = temp.resolve("open.log");
        Files.writeString(Files.createDirectories(staged.resolve("G/Content")).resolve("a"), "a");
    }

    @AfterEach
    void endWhatIsLeft() {
        if (started != null) {
            started.descendants().forEach(ProcessHandle::destroyForcibly);
            started.destroyForcibly();
            Run.shell("umount -f /tmp/pakfs-$(id -u)/$1.run || true", started.pid());
        }
    }

    @ParameterizedTest
    @CsvSource({"exit 0, 0", "exit 42, 42", "kill -SEGV $$, 139", "kill -KILL $$, 137"})
    void howeverTheCommandEndsItsStatusIsOursTheLogIsWholeAndNothingIsLeft(String end, int status) throws IOException {
        Outcome run = Run.program(command("sh", "-c", "ulimit -c 0; pwd; cat G/Content/a >saved; " + end));

        assertThat(run.code()).isEqualTo(status);
        assertThat(log).hasContent("\"../../../G/Content/a\" 1");
        assertThat(Path.of(run.out().strip())).doesNotExist();
        assertThat(Path.of(run.out().strip().replace(".run", ".writes"))).doesNotExist();
    }

    @Test
    void aCommandThatCannotStartGetsOneLineAndAShellsStatus() throws IOException {
        Files.writeString(staged.resolve("crlf.sh"), "#!/bin/sh\r\n").toFile().setExecutable(true);

        Run.program(command("./none")).failed(127, "./none", "no such command");
        Run.program(command("crlf.sh")).failed(127, "Write ./crlf.sh");
        Run.program(command("./crlf.sh")).failed(127, "CRLF");
        Run.program(command("G/Content/a")).failed(126, "cannot be run");
    }

    @Test
    void wrongUsageMountsNothing() {
        Run.pakfs("run", staged).failed(2, "COMMAND");
        Run.pakfs("run", "--", "true").failed(2, "SOURCE");
        Run.pakfs("run", staged, "--window", "64K", "--", "true").failed(2, "--exact");
        Run.pakfs("run", staged, "--exact", "--window", "1000", "--", "true").failed(2, "multiple of 4K");
        Run.pakfs("mount", staged, temp.resolve("mnt"), "--exact").failed(2, "--view build");
    }

    @Test
    void aContainerThatTheGameWouldPassOverIsRefused() throws IOException {
        Path toc = Sample.at(temp, "lone.utoc").file("G/Content/A.uasset", "a").write();
        Files.delete(temp.resolve("lone.ucas"));

        Run.program(Run.LAUNCHER, "run", staged, toc, "--", "true").failed(3, "lone.utoc", ".ucas is missing");
        Run.program(Run.LAUNCHER, "run", staged, Files.writeString(temp.resolve("cut.pak"), "cut"), "--", "true")
                .failed(3, "cut.pak", "cut short");
    }

    @Test
    void theCommandGetsItsArgumentsInputAndEnvironmentButNoKey() {
        Outcome run = Run.shell("""
                echo input | LC_ALL=C PAKFS_KEYS=$3 "$1" run "$2" --key "$3" -- sh -c 'cat; echo "$LC_ALL" "$@"; env | grep -c "PAKFS_[KOA]" || true; grep SigBlk /proc/self/status' sh --help -- 'a b'
                """, Run.LAUNCHER, staged, Sample.hex(1));

        assertThat(run.quietly().lines()).containsExactly("input", "C --help -- a b", "0", "SigBlk:\t0000000000000000");
    }

    @Test
    void aLaunchersChildrenKeepTheMountEvenInASessionOfTheirOwn() throws IOException {
        Outcome run = Run.program(command(
                "sh", "-c", "setsid sh -c 'cd /; sleep 1; (sleep 0.5; cat \"$0/G/Content/a\") &' \"$PWD\" & exit 3"));

        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out()).isEqualTo("a");
        assertThat(log).hasContent("\"../../../G/Content/a\" 1");
    }

    @ParameterizedTest
    @CsvSource({"TERM, ''", "INT, ''", "HUP, ''", "INT, -"})
    void aSignalToUsOrToOurGroupReachesTheCommandOnceWhileTheMountStillWorks(String signal, String group)
            throws Exception {
        start("python3", "-c", """
                import signal, sys, time
                heard = []
                signal.signal(signal.SIG%s, lambda *_: heard.append(1))
                print(flush=True)
                while not heard:
                    time.sleep(0.01)
                time.sleep(1)
                sys.exit(10 * len(heard) + len(open('G/Content/a').read()))
                """.formatted(signal));

        Run.shell("kill -s $1 -- $2", signal, group + started.pid()).succeeded();

        assertThat(started.waitFor()).isEqualTo(11);
    }

    @Test
    void aSignalThatEndsALauncherEndsItsGameToo() throws Exception {
        start("sh", "-c", "sleep 1000 & echo; wait");

        started.destroy();

        assertThat(started.waitFor()).isEqualTo(143);
    }

    @Test
    void ctrlCOnATerminalGoesToTheCommand() {
        Run.python(
                        """
                import os, pty, sys
                pid, terminal = pty.fork()
                if pid == 0:
                    os.execvp('env', ['env', '--default-signal', *sys.argv[1:]])
                assert b'ready' in os.read(terminal, 100)
                os.write(terminal, b'\\x03')
                assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 9
                """,
                        command(
                                "sh",
                                "-c",
                                "trap 'exit 9' INT; test -t 0 && echo ready </dev/tty; while sleep 0.1; do :; done"))
                .quietly();
    }

    @Test
    void runsOfOneBuildDoNotMeetAndTheNextClearsOneThatWasKilled() throws Exception {
        Path place = Path.of(start("sh", "-c", "echo mine >G/Content/a; pwd; exec sleep 1000"));

        assertThat(Run.program(Run.LAUNCHER, "run", staged, "--", "cat", "G/Content/a")
                        .quietly())
                .isEqualTo("a");
        assertThat(place.resolve("G/Content/a")).hasContent("mine");

        List<ProcessHandle> children = started.descendants().toList();
        started.destroyForcibly().waitFor();
        children.forEach(ProcessHandle::destroyForcibly);
        Run.program(Run.LAUNCHER, "run", staged, "--", "true").quietly();
        assertThat(Path.of("/proc/self/mountinfo")).content().doesNotContain(place.toString());
        assertThat(Path.of(place.toString().replace(".run", ".writes"))).doesNotExist();
    }

    private List<String> command(Object... words) {
        return Run.words(Run.LAUNCHER, "run", staged, "--fileopen-log", log, "--", List.of(words));
    }

    /** In a group of its own and with no signal ignored, as from a shell. Gives the first line that it prints. */
    private String start(Object... words) throws IOException {
        started = new ProcessBuilder(Run.words("setsid", "env", "--default-signal", command(words))).start();
        return started.inputReader(UTF_8).readLine();
    }
}
