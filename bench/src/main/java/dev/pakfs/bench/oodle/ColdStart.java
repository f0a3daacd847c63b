package dev.pakfs.bench.oodle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Decompressor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Times the first megabytes of the engine's blocks in a JVM of their own, by the wall clock, as in a fresh mount. */
final class ColdStart {
    static final List<Integer> MEGABYTES = List.of(1, 10, 100);

    private ColdStart() {}

    /** Gives the milliseconds that a new JVM took to reach each of {@link #MEGABYTES}. */
    static double[] measure(Path fixtures, Codec codec) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ColdStart.class.getName(),
                        fixtures.toString(),
                        codec.name())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), UTF_8);
        if (child.waitFor() != 0) {
            throw new IOException("the fresh JVM ended with status " + child.exitValue());
        }
        return output.lines().mapToDouble(nanos -> Long.parseLong(nanos) / 1e6).toArray();
    }

    public static void main(String[] args) throws IOException {
        Workload oodle = Workload.read(Path.of(args[0]), Workload.ENGINE);
        Workload workload = Codec.named(args[1]) == Codec.ZSTD ? oodle.asZstd() : oodle;
        List<CompressedBlock> blocks = workload.blocks();
        long[] nanos = new long[MEGABYTES.size()];

        long start = System.nanoTime();
        Decompressor decompressor = workload.decompressor();
        long bytes = 0;
        int next = 0;
        for (int mark = 0; mark < nanos.length; mark++) {
            while (bytes < MEGABYTES.get(mark) * 1_000_000L) {
                bytes += workload.decode(decompressor, blocks.get(next++ % blocks.size()));
            }
            nanos[mark] = System.nanoTime() - start;
        }

        for (long time : nanos) {
            System.out.println(time);
        }
    }
}
