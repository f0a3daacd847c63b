package dev.pakfs.codec.oodle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.codec.CorruptDataException;
import dev.pakfs.codec.Decompressor;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OodleLibraryTest {
    /** Decodes pairs of a count and a byte, and fails unless every option is as the binding should pass it. */
    private static final String STAND_IN = """
            #include <stdint.h>

            intptr_t OodleLZ_Decompress(const unsigned char *in, intptr_t in_size, unsigned char *out, intptr_t size,
                    int fuzz_safe, int check_crc, int verbosity, void *base, intptr_t base_size, void *callback,
                    void *callback_data, void *scratch, intptr_t scratch_size, int phase) {
                if (fuzz_safe != 1 || check_crc || verbosity || base || base_size || callback || callback_data
                        || scratch || scratch_size || phase != 3 || in_size % 2) return 0;
                intptr_t done = 0;
                for (intptr_t i = 0; i < in_size; i += 2) {
                    if (in[i] > size - done) return 0;
                    for (int n = in[i]; n > 0; n--) out[done++] = in[i + 1];
                }
                return done;
            }
            """;

    @TempDir
    Path folder;

    @Test
    void decodesWithinTheBuffersRangesThroughTheLibrary() throws Exception {
        Path relative = Path.of("").toAbsolutePath().relativize(compile(STAND_IN));
        Decompressor decompressor = OodleLibrary.load(relative).decompressor();

        new SampleStream(StreamFields.of(3, 'a', 2, 'b'), "aaabb".getBytes(UTF_8)).assertDecodes(decompressor);
        new SampleStream(StreamFields.of(), StreamFields.of()).assertDecodes(decompressor);
    }

    @Test
    void takesAnyOtherSizeForCorruptData() throws Exception {
        Decompressor decompressor = OodleLibrary.load(compile(STAND_IN)).decompressor();

        for (int size : new int[] {0, 2, 4}) {
            assertThatThrownBy(() -> SampleStream.decode(decompressor, StreamFields.of(3, 'a'), size))
                    .isInstanceOf(CorruptDataException.class);
        }
    }

    @Test
    void saysWhyAFileIsOfNoUse() throws Exception {
        assertRefused(folder.resolve("absent.so"), "no such file");
        assertRefused(Files.createDirectory(folder.resolve("folder.so")), "not a file");
        assertRefused(Files.writeString(folder.resolve("text.so"), "just some words"), "cannot be loaded");
        assertRefused(compile("int other(void) { return 1; }"), "no function OodleLZ_Decompress");
    }

    private static void assertRefused(Path file, String cause) {
        assertThatIOException()
                .isThrownBy(() -> OodleLibrary.load(file))
                .withMessageContaining(cause)
                .withMessageNotContaining(file.getFileName().toString());
    }

    private Path compile(String source) throws Exception {
        Path file = Files.writeString(folder.resolve("stand-in.c"), source);
        Path library = folder.resolve("stand-in.so.9");
        Process cc = new ProcessBuilder("cc", "-shared", "-fPIC", "-o", library.toString(), file.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(cc.getInputStream().readAllBytes(), UTF_8);
        assertThat(cc.waitFor()).as(output).isZero();
        return library;
    }
}
