package dev.pakfs.bench.oodle;

import dev.pakfs.codec.Codec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the Oodle decoder's speed as a multiple of zstd-jni's, and its times in a fresh JVM. */
public final class OodleSpeed {
    private static final List<String> CODECS = List.of("kraken", "mermaid", "selkie", "leviathan");
    private static final List<String> FILES = List.of("mr", "nci", "reymont", "xml");
    private static final int COLD_RUNS = 5;

    private final Path fixtures;

    private OodleSpeed(Path fixtures) {
        this.fixtures = fixtures;
    }

    public static void print(Path fixtures) throws IOException, InterruptedException, RunnerException {
        var speed = new OodleSpeed(fixtures);
        speed.printWarm();
        speed.printCold();
    }

    private void printWarm() throws IOException, RunnerException {
        System.out.printf("Java %s, one thread, against zstd-jni at level 3%n%n", Runtime.version());
        System.out.printf("%-30s %10s %10s %6s%n", "workload", "Oodle MB/s", "Zstd MB/s", "ratio");
        printRatio(Workload.ENGINE, "engine, " + EngineBlocks.read(fixtures).size() + " blocks of 64 KiB");
        for (String codec : CODECS) {
            double product = 1;
            for (String file : FILES) {
                product *= printRatio(file + "." + codec, codec + ", " + file);
            }
            System.out.printf("%-52s %6.2f%n", codec + ", geometric mean", Math.pow(product, 1.0 / FILES.size()));
        }
    }

    private double printRatio(String workload, String label) throws RunnerException {
        RunResult result = new Runner(new OptionsBuilder()
                        .include(OodleBenchmark.class.getName())
                        .param("fixtures", fixtures.toString())
                        .param("workload", workload)
                        .jvmArgsAppend("--enable-native-access=ALL-UNNAMED")
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .runSingle();
        double oodle = 1e3 * total(result, "bytes") / total(result, "oodleNanos");
        double zstd = 1e3 * total(result, "bytes") / total(result, "zstdNanos");
        System.out.printf("%-30s %10.0f %10.0f %6.2f%n", label, oodle, zstd, oodle / zstd);
        return oodle / zstd;
    }

    private static double total(RunResult result, String counter) {
        return Objects.requireNonNull(result.getSecondaryResults().get(counter)).getScore();
    }

    private void printCold() throws IOException, InterruptedException {
        List<double[]> oodle = new ArrayList<>();
        List<double[]> zstd = new ArrayList<>();
        for (int run = 0; run < COLD_RUNS; run++) {
            oodle.add(ColdStart.measure(fixtures, Codec.OODLE));
            zstd.add(ColdStart.measure(fixtures, Codec.ZSTD));
        }
        System.out.printf(
                "%n%-30s %10s %10s %6s%n", "fresh JVM, median of " + COLD_RUNS, "Oodle ms", "Zstd ms", "ratio");
        for (int mark = 0; mark < ColdStart.MEGABYTES.size(); mark++) {
            double ours = median(oodle, mark);
            double theirs = median(zstd, mark);
            String label = "engine, first " + ColdStart.MEGABYTES.get(mark) + " MB";
            System.out.printf("%-30s %10.1f %10.1f %6.2f%n", label, ours, theirs, theirs / ours);
        }
    }

    private static double median(List<double[]> runs, int mark) {
        return runs.stream().mapToDouble(run -> run[mark]).sorted().toArray()[runs.size() / 2];
    }
}
