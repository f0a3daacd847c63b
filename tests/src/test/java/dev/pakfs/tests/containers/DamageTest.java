package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.Codec;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever byte of a container is wrong, a command answers properly: with the right bytes, or with a refusal. */
@Timeout(120)
class DamageTest extends FolderTestBase {
    private static final String PATH = "G/Content/A.uasset";
    private static final byte[] CONTENT = Sample.prose(700, 1);

    @ParameterizedTest
    @ValueSource(strings = {"a.pak", "a.utoc", "a.ucas"})
    void everyFlippedByteAndEveryTruncationIsSurvived(String name) throws IOException {
        write(name.replace("ucas", "utoc"), PakVersion.V15);
        Path file = paks.resolve(name);
        byte[] sound = Files.readAllBytes(file);
        int refused = 0;
        for (int at = 0; at < sound.length; at++) {
            byte[] flipped = sound.clone();
            flipped[at] ^= (byte) (at % 2 == 0 ? 0x80 : 0x7F);
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, at))) {
                Files.write(file, damaged);
                refused += catIsRightOrRefused() ? 0 : 1;
            }
        }
        assertThat(refused).isGreaterThan(sound.length);
    }

    @Test
    void anIndexThatMatchesItsHashIsStillNotTrusted() throws IOException {
        Path pak = write("a.pak", PakVersion.V8B);
        byte[] sound = Files.readAllBytes(pak);
        var random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            Files.write(pak, sound);
            ContainerEdits.index(pak, index -> {
                char[] bytes = index.toCharArray();
                bytes[random.nextInt(bytes.length)] = (char) random.nextInt(256);
                return new String(bytes);
            });
            catIsRightOrRefused();
        }
    }

    private Path write(String name, PakVersion version) {
        return sample(name)
                .version(version)
                .codec(Codec.ZLIB)
                .with(options -> options.withBlockSize(256))
                .file(PATH, CONTENT)
                .file("b", "b")
                .write();
    }

    /** True if it was right. */
    private boolean catIsRightOrRefused() {
        Outcome cat = Run.pakfs("cat", PATH, paks);
        for (Outcome outcome : List.of(cat, Run.pakfs("verify", paks), Run.pakfs("ls", "-l", "--chunks", paks))) {
            assertThat(outcome.err()).doesNotContain("internal error", "out of memory");
            assertThat(outcome.code()).isIn(0, 1, 3, 4);
        }
        assertThat(cat.bytes()).isEqualTo(cat.code() == 0 ? CONTENT : new byte[0]);
        return cat.code() == 0;
    }
}
