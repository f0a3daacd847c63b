package dev.pakfs.tests.mount;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What other users of the machine can and cannot see. */
class AccessTest extends MountTestBase {
    private static final int KEY_NUMBER = 90_417;
    private static final String KEY = Sample.hex(KEY_NUMBER);
    private static final List<String> AS_NOBODY =
            List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");

    @BeforeEach
    void writeLockedBuild() {
        sample("a.pak").encrypted(KEY_NUMBER).file("G/a.txt", "a secret").write();
    }

    @Test
    void aUserOtherThanRootMountsWhereTheDeviceAllowsItAndIsToldWhyElsewhere() throws IOException {
        Needs.require(uid() == 0, "root, to act as another user");
        Assumptions.assumeTrue(
                Run.program(AS_NOBODY, "test", "-x", Run.LAUNCHER).code() == 0,
                "needs a checkout that other users can read");
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxrwxrwx"));
        Run.program("chmod", "-R", "a+rX", paks).quietly();
        List<Object> pakfs = List.of(AS_NOBODY, "env", "-C", temp, Run.LAUNCHER);

        Outcome mounted = Run.program(pakfs, "mount", paks, mnt, "--key", KEY);

        if (Run.program(AS_NOBODY, "test", "-w", "/dev/fuse").code() != 0) {
            mounted.failed(5, "you may not open /dev/fuse");
            Assumptions.abort("needs a /dev/fuse that every user may open");
        }
        mounted.quietly();
        assertThat(Run.program(AS_NOBODY, "cat", mnt.resolve("G/a.txt")).quietly())
                .isEqualTo("a secret");
        Run.program(pakfs, "unmount", mnt).quietly();
        assertThat(isMounted()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void aMountIsItsOwnersAloneUnlessOthersAreAllowed(String backend) throws IOException {
        Needs.require(uid() == 0, "root, to act as another user");
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
        List<Object> mount = List.of(Run.LAUNCHER, "mount", paks, mnt, "--key", KEY, "--backend", backend);
        Path file = mnt.resolve("G/a.txt");

        Run.program(mount).succeeded();
        assertThat(text("G/a.txt")).isEqualTo("a secret");
        assertThat(Run.program(AS_NOBODY, "cat", file).err()).contains("Permission denied");
        assertThat(Run.program(AS_NOBODY, "ls", mnt).err()).contains("Permission denied");
        unmount();

        Run.program(mount, "--allow-other").succeeded();
        assertThat(Run.program(AS_NOBODY, "cat", file).quietly()).isEqualTo("a secret");
    }

    @Test
    void theControlSocketIsInAPrivateFolder() throws IOException {
        long pid = mount(paks, "--key", KEY);
        Path folder = Path.of("/tmp/pakfs-" + uid());

        assertThat(folder.resolve(pid + ".sock")).exists();
        assertIsPrivate(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--key %s", "--key=%s", "--key 00000000000000000000000000000000:0x%s"})
    void aKeyIsInNeitherTheProcessListNorTheLogsNorTheStatus(String spelling) throws IOException {
        Path log = temp.resolve("open.log");
        Path trace = temp.resolve("trace.jsonl");
        long pid = mount(paks, List.of(spelling.formatted(KEY).split(" ")), "--fileopen-log", log, "--trace", trace);

        assertThat(text("G/a.txt")).isEqualTo("a secret");
        assertHasNoKey(Files.readString(Path.of("/proc/" + pid + "/cmdline")), "dev.pakfs.cli.Main");
        assertHasNoKey(status().toString(), "a.pak");
        unmount();
        assertHasNoKey(Files.readString(log), "G/a.txt");
        assertHasNoKey(Files.readString(trace), "G/a.txt");
    }

    @Test
    void cachesArePrivateAndHoldNoKey() throws IOException {
        Path cache = temp.resolve("cache");
        Path store = temp.resolve("store");
        sample("b.pak")
                .encrypted(KEY_NUMBER)
                .file("G/b", Sample.prose(100_000, 1))
                .write();

        Run.pakfs(
                        "pack",
                        paks,
                        "-o",
                        temp.resolve("out.pak"),
                        "--encrypt",
                        "--codec",
                        "zstd",
                        "--key",
                        KEY,
                        "--cache-dir",
                        cache,
                        "--store",
                        store)
                .succeeded();

        for (Path folder : List.of(cache, store)) {
            assertIsPrivate(folder);
            String all = new String(
                    Run.shell("find \"$1\" -type f -exec cat {} +", folder)
                            .succeeded()
                            .bytes(),
                    ISO_8859_1);
            assertThat(all.length()).isGreaterThan(10_000);
            assertHasNoKey(all, "version ");
        }
    }

    @Test
    void theLauncherThatWaitsForAMountShowsNoKey() throws Exception {
        // A named pipe with no reader holds the mount up.
        Path pipe = temp.resolve("pipe");
        Run.program("mkfifo", pipe).succeeded();
        Process launcher = new ProcessBuilder(mountCommand(paks, "--key", KEY, "--fileopen-log", pipe)).start();
        try {
            Run.waitUntil(() -> launcher.children()
                    .anyMatch(child -> child.info().command().orElse("").endsWith("/java")));

            assertHasNoKey(Files.readString(Path.of("/proc/" + launcher.pid() + "/cmdline")), "mount");
        } finally {
            launcher.descendants().forEach(ProcessHandle::destroyForcibly);
            launcher.destroyForcibly().waitFor();
        }
    }

    @Test
    void theCommandUnderRunGetsItsCallersEnvironmentWithoutTheKeys() {
        Outcome child = Run.program(
                List.of("env", "LC_ALL=POSIX", "root=mine", "PAKFS_KEYS=" + KEY),
                List.of(Run.LAUNCHER, "run", paks, "--key", KEY, "--"),
                List.of("sh", "-c", "env; cat /proc/$PPID/cmdline; echo; echo \"$@\"", "sh", "--key", "its own", "-f"));

        assertThat(child.lines()).contains("LC_ALL=POSIX", "root=mine", "--key its own -f");
        assertThat(child.out()).doesNotContain("PAKFS_ORIGINAL_", "PAKFS_ARGUMENT_");
        assertHasNoKey(child.out(), "dev.pakfs.cli.Main");
    }

    /** {@code landmark} shows that the text is the one meant. */
    private static void assertHasNoKey(String text, String landmark) {
        byte[] key = Sample.noise(32, KEY_NUMBER);
        assertThat(text)
                .contains(landmark)
                .doesNotContain(
                        KEY,
                        KEY.toUpperCase(Locale.ROOT),
                        Base64.getEncoder().encodeToString(key),
                        new String(key, ISO_8859_1));
    }

    private static void assertIsPrivate(Path folder) throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
    }

    private int uid() throws IOException {
        return (Integer) Files.getAttribute(temp, "unix:uid");
    }
}
