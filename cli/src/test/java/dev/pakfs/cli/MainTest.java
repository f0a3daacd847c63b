package dev.pakfs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({
        "list, Try ls",
        "unpack, Try extract",
        "-Extract, Try extract",
        "extrct, Try extract",
        "umount, Try unmount",
        "zzz, Use one of mount",
        "--key K ls a.pak, Put ls in front"
    })
    void aWordThatIsNoCommandGetsTheNearest(String typed, String advice) {
        assertThat(Main.run(List.of(typed.split(" ", -1)), new ByteArrayOutputStream(), err, false))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8)).hasLineCount(1).contains(advice);
    }

    @Test
    void aLackOfMemoryIsNamedAsSuchEvenIfItComesWrapped() {
        var out = new OutputStream() {
            @Override
            public void write(int value) {
                throw new CompletionException(new OutOfMemoryError("Java heap space"));
            }
        };

        assertThat(listInto(out)).isEqualTo(3);
        assertThat(err.toString(UTF_8))
                .hasLineCount(1)
                .contains("out of memory", "-Xmx")
                .doesNotContain("damaged");
    }

    @Test
    void theLauncherNamesOnlyCommandsThatExist() throws IOException {
        List<String> named = Files.readAllLines(Needs.ROOT.resolve("scripts/lib/launch.sh")).stream()
                .filter(line -> line.contains(") java+=(\"${compile_little"))
                .flatMap(line ->
                        Stream.of(line.substring(0, line.indexOf(')')).strip().split(" \\| ", -1)))
                .toList();

        assertThat(named).contains("mount", "pack").doesNotHaveDuplicates().isSubsetOf(Commands.names());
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
