package dev.pakfs.bench.oodle;

import dev.pakfs.codec.Codec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the Oodle decoder's speed as a multiple of zstd-jni's, and its times in a fresh JVM. */
public record OodleSpeed(Path fixtures) {
    private static final List<String> CODECS = List.of("kraken", "mermaid", "selkie", "leviathan");
    private static final List<String> FILES = List.of("mr", "nci", "reymont", "xml");

    public void print() throws IOException, RunnerException {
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
        System.out.printf(
                "%n%-30s %10s %10s %6s%n", "fresh JVM, median of " + ColdStart.RUNS, "Oodle ms", "Zstd ms", "ratio");
        for (String megabytes : List.of("1", "10", "100")) {
            double oodle = coldMillis(Codec.OODLE, megabytes);
            double zstd = coldMillis(Codec.ZSTD, megabytes);
            System.out.printf(
                    "%-30s %10.1f %10.1f %6.2f%n", "engine, first " + megabytes + " MB", oodle, zstd, zstd / oodle);
        }
    }

    private double printRatio(String workload, String label) throws RunnerException {
        RunResult result = run(OodleBenchmark.class, new OptionsBuilder().param("workload", workload));
        double oodle = 1e3 * total(result, "bytes") / total(result, "oodleNanos");
        double zstd = 1e3 * total(result, "bytes") / total(result, "zstdNanos");
        System.out.printf("%-30s %10.0f %10.0f %6.2f%n", label, oodle, zstd, oodle / zstd);
        return oodle / zstd;
    }

    private static double total(RunResult result, String counter) {
        return Objects.requireNonNull(result.getSecondaryResults().get(counter)).getScore();
    }

    private double coldMillis(Codec codec, String megabytes) throws RunnerException {
        var parameters = new OptionsBuilder().param("codec", codec.name()).param("megabytes", megabytes);
        return run(ColdStart.class, parameters)
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }

    private RunResult run(Class<?> benchmark, ChainedOptionsBuilder options) throws RunnerException {
        options.include(benchmark.getName()).param("fixtures", fixtures.toString());
        options.jvmArgsAppend("--enable-native-access=ALL-UNNAMED").verbosity(VerboseMode.SILENT);
        return new Runner(options.shouldFailOnError(true).build()).runSingle();
    }
}
