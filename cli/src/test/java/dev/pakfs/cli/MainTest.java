package dev.pakfs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a command's end becomes one line and an exit code. */
class MainTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    private Path temp;

    @Test
    void aKeyThatIsTypedWhereAnOptionBelongsIsNotEchoed() {
        int code = Main.run(List.of("ls", "--" + Sample.hex(1), "a.pak"), new ByteArrayOutputStream(), err, false);

        assertThat(code).isEqualTo(2);
        assertThat(err.toString(UTF_8))
                .hasLineCount(1)
                .contains("pakfs ls --help")
                .doesNotContain(Sample.hex(1));
    }

    @Test
    void aClosedPipeEndsTheCommandQuietly() {
        assertThat(listInto(failingWith("Broken pipe"))).isZero();
        assertThat(err.toString(UTF_8)).isEmpty();
    }

    @Test
    void aFullDiskUnderStandardOutputIsAFailure() {
        assertThat(listInto(failingWith("No space left on device"))).isEqualTo(5);
        assertThat(err.toString(UTF_8)).hasLineCount(1).contains("standard output", "No space left");
    }

    private int listInto(OutputStream out) {
        Path pak = Sample.at(temp, "a.pak").file("a", "a").write();
        return Main.run(List.of("ls", pak.toString()), out, err, false);
    }

    private static OutputStream failingWith(String message) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(message);
            }
        };
    }
}
