package dev.pakfs.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.testing.Needs;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A test that mounts for real, through the launcher. Whatever happens, it ends with {@code umount -f}. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class MountTestBase extends FolderTestBase {
    public Path mnt;
    private OptionalLong loggingDaemon = OptionalLong.empty();

    @BeforeEach
    public void checkFuse() {
        mnt = temp.resolve("mnt");
        Needs.fuse();
    }

    @AfterEach
    public void forceUnmount() {
        if (isMounted()) {
            Run.shell("umount -f \"$1\" || true; fusermount3 -uz \"$1\" || true", mnt);
            // If the folder went first, the daemon would leave a note of a lost log for another test's status to find.
            loggingDaemon.ifPresent(pid ->
                    Run.shell("for _ in {1..200}; do grep -qs . /proc/$1/cmdline || break; sleep 0.05; done", pid));
        }
    }

    public String backend() {
        return "kernel";
    }

    public List<String> mountCommand(Object... arguments) {
        return Run.words(Run.LAUNCHER, "mount", List.of(arguments), mnt, "--backend", backend());
    }

    /** Gives the daemon's process id. */
    public long mount(Object... arguments) {
        long pid = Run.program(mountCommand(arguments), "--json")
                .succeeded()
                .json()
                .getAsJsonObject()
                .get("pid")
                .getAsLong();
        boolean logs = !Collections.disjoint(Run.words(arguments), List.of("--fileopen-log", "--trace"));
        loggingDaemon = logs ? OptionalLong.of(pid) : OptionalLong.empty();
        return pid;
    }

    public void unmount() {
        Run.pakfs("unmount", mnt).quietly();
        assertThat(isMounted()).isFalse();
    }

    public JsonObject status() {
        return Run.pakfs("status", mnt, "--json").succeeded().json().getAsJsonObject();
    }

    public boolean isMounted() {
        try {
            return Files.readString(Path.of("/proc/self/mountinfo"))
                    .contains(" " + mnt.toString().replace(" ", "\\040") + " ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Short only at the end of the file. */
    public byte[] read(String path, long position, int length) throws IOException {
        try (var in = new FileInputStream(mnt.resolve(path).toFile())) {
            in.getChannel().position(position);
            return in.readNBytes(length);
        }
    }

    public String text(String path) throws IOException {
        return Files.readString(mnt.resolve(path));
    }

    /** How much of a file the page cache holds. Asking opens it. */
    public static long cachedBytes(Path file) {
        return Long.parseLong(
                Run.program("fincore", "-nbo", "RES", file).quietly().strip());
    }

    /** A {@code status} of all mounts takes the notes of lost logs, which the JVMs that run the tests share. */
    protected static <T> T aloneWithStatus(Callable<T> call) throws Exception {
        Path lock = Files.createDirectories(Needs.ROOT.resolve("target")).resolve("status.lock");
        try (var channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.lock();
            return call.call();
        }
    }
}
