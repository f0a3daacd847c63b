package dev.pakfs.codec.oodle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.CorruptDataException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Damaged streams end promptly, in the one exception or in output that owes nothing to earlier streams. */
class MutationTest {
    private static final int COUNT = Integer.getInteger("pakfs.mutations", 5000);
    private static final long PROMPT_NANOS = 2_000_000_000L;

    /** Streams above this size are slow, so they get one turn in {@link #LARGE_TURN}. */
    private static final int LARGE = 1 << 20;

    private static final int LARGE_TURN = 250;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final OodleDecompressor reused = new OodleDecompressor();
    private final List<StreamVector> small = new ArrayList<>();
    private final List<StreamVector> large = new ArrayList<>();
    private int longest;

    /** Every codec and mode, and the array types that those streams lack. */
    static List<SampleStream> assembled() {
        List<SampleStream> samples = new ArrayList<>();
        CodecsTest.writers().forEach(writer -> samples.add(StreamWriter.of(writer, 4000)));
        samples.add(StreamWriter.of(new MermaidWriter(0, true, false), 70_000));
        byte[] noise = new ExpectedOutput(3).noise(3000);
        for (byte[] array : List.of(
                new TansWriter(true, 9, 1).write(noise),
                new HuffmanWriter(HuffmanWriter.Form.RUNS, 1, false).write(noise),
                ArrayWriter.coded(5, noise.length, MultiArrayWriter.APART.write(noise)))) {
            samples.add(StreamWriter.holding(array, noise));
        }
        byte[] runs = ArrayWriter.coded(3, 150, ArrayWriter.fill(0xFF, 10));
        samples.add(StreamWriter.holding(runs, new byte[150]));
        return samples;
    }

    @Test
    void survivesMutationsOfAssembledStreams() {
        for (SampleStream sample : assembled()) {
            add(new StreamVector("assembled stream " + small.size(), sample.stream, sample.plain.length, 0, ""));
        }
        run("assembled streams");
    }

    @Test
    void survivesMutationsOfTheVectors() throws IOException {
        for (String kind : List.of("arrays", "small", "large")) {
            StreamVector.readAll(kind).forEach(this::add);
        }
        run("vectors");
    }

    private void add(StreamVector vector) {
        (vector.size > LARGE ? large : small).add(vector);
        longest = Math.max(longest, Math.max(vector.stream.length, vector.size));
    }

    private void run(String title) {
        ByteBuffer stored = ByteBuffer.allocateDirect(longest);
        ByteBuffer plain = ByteBuffer.allocateDirect(longest + 16);
        ByteBuffer again = ByteBuffer.allocateDirect(longest + 16);
        int results = 0;
        long slowest = 0;
        String slowestName = "";
        for (int seed = 0; seed < COUNT; seed++) {
            var random = new SplittableRandom(seed);
            List<StreamVector> pool = seed % LARGE_TURN == 0 && !large.isEmpty() ? large : small;
            StreamVector original = pool.get(random.nextInt(pool.size()));
            String name = "seed " + seed + " on " + original.name;
            stored.clear().put(mutate(original.stream, random)).flip();
            int size = original.size + (random.nextInt(20) == 0 ? random.nextInt(-16, 17) : 0);

            long start = threads.getCurrentThreadCpuTime();
            boolean decoded = decodes(reused, stored, plain.clear().limit(size), name);
            long nanos = threads.getCurrentThreadCpuTime() - start;

            if (nanos > slowest) {
                slowest = nanos;
                slowestName = name;
            }
            if (decoded) {
                results++;
                // A new decoder's buffers hold zeros where the reused one's hold earlier streams.
                assertThat(decodes(
                                new OodleDecompressor(),
                                stored.rewind(),
                                again.clear().limit(size),
                                name))
                        .as(name)
                        .isTrue();
                assertThat(plain.rewind().mismatch(again.rewind())).as(name).isEqualTo(-1);
            }
        }
        System.out.printf(
                "%d mutations of %s: %d results, %d exceptions; the slowest took %.1f ms (%s)%n",
                COUNT, title, results, COUNT - results, slowest / 1e6, slowestName);
        assertThat(slowest).as(slowestName).isLessThan(PROMPT_NANOS);
        assertThat(results).as("mutations that still decode").isBetween(1, COUNT - 1);
    }

    private static boolean decodes(OodleDecompressor decompressor, ByteBuffer stored, ByteBuffer plain, String name) {
        try {
            decompressor.decompress(stored, plain);
            return true;
        } catch (CorruptDataException e) {
            return false;
        } catch (RuntimeException e) {
            throw new AssertionError(name, e);
        }
    }

    private static byte[] mutate(byte[] original, SplittableRandom random) {
        byte[] bytes = original.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            // Headers and tables crowd the front of a stream, and the tail bits its back.
            int near = random.nextInt(Math.min(bytes.length, 100));
            int at = switch (random.nextInt(4)) {
                case 0 -> near;
                case 1 -> bytes.length - 1 - near;
                default -> random.nextInt(bytes.length);
            };
            int span = Math.min(bytes.length - at, 1 + random.nextInt(32));
            switch (random.nextInt(8)) {
                case 0 -> bytes[at] = (byte) random.nextInt(256);
                case 1 -> bytes[at] += (byte) (random.nextBoolean() ? 1 : -1);
                case 2 -> Arrays.fill(bytes, at, at + span, (byte) (random.nextBoolean() ? 0 : 0xFF));
                case 3 -> System.arraycopy(original, random.nextInt(bytes.length - span + 1), bytes, at, span);
                case 4 -> System.arraycopy(bytes, at + 1, bytes, at, bytes.length - at - 1);
                default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            }
        }
        return random.nextInt(50) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
