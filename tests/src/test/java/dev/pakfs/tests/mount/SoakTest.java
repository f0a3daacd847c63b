package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.bench.soak.Soak;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.MountsBelow;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short form of {@code scripts/soak}, and each way of damaging a mounted container on its own. */
class SoakTest extends MountTestBase {
    private static final int SIZE = 1 << 20;

    @Test
    void readersGetEveryByteRightWhileLayersComeAndGo() throws Exception {
        try {
            assertThat(Soak.run(Run.LAUNCHER, temp, 8, System.out)).isEmpty();
        } finally {
            MountsBelow.clearBelow(temp);
        }
    }

    @ParameterizedTest
    @CsvSource({"pak, pak, asset", "utoc, ucas, asset", "pak, pak, build"})
    void aContainerThatChangesUnderAMountGivesErrorsOrItsOldBytes(String kind, String data, String view)
            throws Exception {
        paks = temp.resolve("Staged/G/Content/Paks");
        String[] ways = {
            "replaced", "deleted", "truncated", "overwritten", "overwrittenAndDeleted", "movedAndOverwritten"
        };
        byte[][] old = new byte[ways.length][];
        for (int i = 0; i < ways.length; i++) {
            sample(ways[i] + "." + kind).file(ways[i], Sample.noise(SIZE, i)).write();
            old[i] = view.equals("build")
                    ? Files.readAllBytes(paks.resolve(ways[i] + "." + data))
                    : Sample.noise(SIZE, i);
        }
        long daemon = mount(temp.resolve("Staged"), "--view", view, "--cache-size", "1M");

        for (int i = 0; i < ways.length; i++) {
            String path = view.equals("build") ? "G/Content/Paks/" + ways[i] + "." + data : ways[i];
            try (var file = new RandomAccessFile(mnt.resolve(path).toFile(), "r")) {
                byte[] read = new byte[old[i].length];
                file.readFully(read, 0, 100);
                damage(ways[i], paks.resolve(ways[i] + "." + data));
                try {
                    file.readFully(read, 100, read.length - 100);
                    assertThat(Arrays.mismatch(read, old[i]))
                            .as("first wrong byte when %s", ways[i])
                            .isEqualTo(-1);
                } catch (IOException e) {
                    assertThat(e).as(ways[i]).hasMessage("Input/output error");
                    assertThat(ways[i]).as("the old bytes were still there").isNotIn("replaced", "deleted");
                }
            }
        }

        assertThat(status().get("pid").getAsLong()).isEqualTo(daemon);
        unmount();
    }

    private void damage(String way, Path file) throws IOException {
        byte[] noise = Sample.noise((int) Files.size(file), 99);
        switch (way) {
            case "replaced" ->
                Files.move(Files.write(temp.resolve("new"), noise), file, StandardCopyOption.ATOMIC_MOVE);
            case "deleted" -> Files.delete(file);
            case "truncated" -> Files.write(file, Arrays.copyOf(Files.readAllBytes(file), SIZE / 2));
            case "overwritten" -> Files.write(file, noise, StandardOpenOption.WRITE);
            case "overwrittenAndDeleted" -> Files.delete(Files.write(file, noise, StandardOpenOption.WRITE));
            default -> Files.write(Files.move(file, temp.resolve("moved")), noise, StandardOpenOption.WRITE);
        }
    }
}
