package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Machines that lack something, or have something in the way. */
class MachinesTest extends MountTestBase {
    @Test
    void oodleNeedsNeitherALibraryNorANetwork() throws IOException {
        Path pak = Needs.shared().resolve("fixtures/UE5_8/Pak/Oodle/CUE4ParseFixtures-Minimal-Oodle.pak");
        Path classes = temp.resolve("classes");

        Outcome verify = Run.program(
                "env",
                "-u",
                "PAKFS_OODLE",
                "PAKFS_JAVA_OPTS=-Xlog:class+load:file=" + classes,
                Run.LAUNCHER,
                "verify",
                pak);

        assertThat(verify.quietly()).contains(": ok");
        assertThat(classes)
                .content()
                .contains("codec.oodle.Kraken")
                .doesNotContain("OodleApi", "java.net.Socket ", "SocketChannelImpl");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fusermount", "fusermount3"})
    void eitherFusermountIsEnoughAndNoLibfuseIsLoaded(String program) throws IOException {
        sample("a.pak").file("a", "a").write();
        Path bin = Files.createDirectory(temp.resolve("bin"));
        Run.shell("ln -s \"$(command -v find)\" \"$1\"; ln -s \"$(command -v fusermount3)\" \"$1/$2\"", bin, program)
                .quietly();

        Run.program("env", "PATH=" + bin, "JAVA_HOME=" + System.getProperty("java.home"), mountCommand(paks))
                .quietly();

        assertThat(text("a")).isEqualTo("a");
        assertThat(Files.readString(Path.of("/proc/" + status().get("pid") + "/maps")))
                .contains("libjvm")
                .doesNotContain("libfuse");
        unmount();
    }

    @Test
    void anotherProgramsMountIsNeitherCoveredNorCleared() throws IOException {
        Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "needs root");
        sample("a.pak").file("a", "a").write();
        Run.program("mount", "-t", "tmpfs", "theirs", Files.createDirectory(mnt))
                .quietly();
        Files.writeString(mnt.resolve("theirs"), "kept");

        assertThat(Run.program(mountCommand(paks)).code()).isEqualTo(5);
        assertThat(Run.pakfs("unmount", mnt).code()).isNotZero();
        assertThat(text("theirs")).isEqualTo("kept");
    }
}
