package dev.pakfs.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.testing.Needs;
import dev.pakfs.vfs.io.ByteWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A quick slice of what scripts/fuzz does: every target takes its seeds, and the same mutations of them at each run. */
@Timeout(300)
class FuzzTest {

    private static final int[] EDGES = {0, 1, -1, 0x7F, 0xFFFF, 0x10000, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @TempDir
    Path temp;

    static List<String> names() {
        return Fuzz.NAMES;
    }

    @ParameterizedTest
    @MethodSource("names")
    void soundInputsPassAndTheirMutationsAreUsedOrRefused(String name) throws IOException {
        try (FuzzTarget target = Fuzz.named(name, temp)) {
            List<byte[]> seeds = target.seeds();
            for (byte[] seed : seeds) {
                target.use(seed);
            }
            assertThat(acceptedMutations(target, seeds)).isBetween(1, target.slice() - 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pak", "toc", "container-header", "package", "objects", "oodle"})
    void soAreMutationsOfTheEnginesFiles(String name) throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures");
        try (FuzzTarget target = Fuzz.named(name, temp)) {
            List<byte[]> seeds = target.engineSeeds(fixtures).stream()
                    .filter(seed -> seed.length <= FuzzTarget.MAX_INPUT / 4)
                    .toList();
            assertThat(acceptedMutations(target, seeds)).isBetween(1, target.slice() - 1);
        }
    }

    private static int acceptedMutations(FuzzTarget target, List<byte[]> seeds) throws IOException {
        int accepted = 0;
        for (int number = 0; number < target.slice(); number++) {
            byte[] input = mutated(seeds.get(number % seeds.size()), new SplittableRandom(number));
            try {
                accepted += target.accepts(input) ? 1 : 0;
            } catch (RuntimeException | Error e) {
                throw new AssertionError("on the input " + Base64.getEncoder().encodeToString(input), e);
            }
        }
        return accepted;
    }

    private static byte[] mutated(byte[] seed, SplittableRandom random) {
        byte[] bytes = seed.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(bytes.length);
            int span = 1 + random.nextInt(Math.min(bytes.length - at, 16));
            switch (random.nextInt(4)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt(256);
                case 2 -> System.arraycopy(seed, random.nextInt(seed.length - span + 1), bytes, at, span);
                default ->
                    System.arraycopy(
                            new ByteWriter()
                                    .i32(EDGES[random.nextInt(EDGES.length)])
                                    .toArray(),
                            0,
                            bytes,
                            at,
                            Math.min(4, bytes.length - at));
            }
        }
        return random.nextInt(20) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
