package dev.pakfs.bench.oodle;

import dev.pakfs.codec.Decompressor;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Decodes a workload with Oodle and with Zstd in turn, and counts the thread's processor time for each. Taking turns
 * exposes both to the same noise, so their ratio holds on a busy machine.
 */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the setup.
public class OodleBenchmark {
    @Param("../shared/fixtures")
    public String fixtures;

    @Param(Workload.ENGINE)
    public String workload;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private Workload oodle;
    private Workload zstd;
    private Decompressor oodleDecompressor;
    private Decompressor zstdDecompressor;

    @Setup
    public void read() throws IOException {
        oodle = Workload.read(Path.of(fixtures), workload);
        zstd = oodle.asZstd();
        oodleDecompressor = oodle.decompressor();
        zstdDecompressor = zstd.decompressor();
    }

    @Benchmark
    public void decodeBoth(Totals totals) {
        long start = threads.getCurrentThreadCpuTime();
        totals.bytes += oodle.decodeAll(oodleDecompressor);
        long between = threads.getCurrentThreadCpuTime();
        zstd.decodeAll(zstdDecompressor);
        totals.zstdNanos += threads.getCurrentThreadCpuTime() - between;
        totals.oodleNanos += between - start;
    }

    /** JMH reports each field's sum over the measured iterations. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Totals {
        public long bytes;
        public long oodleNanos;
        public long zstdNanos;

        @Setup(Level.Iteration)
        public void clear() {
            bytes = 0;
            oodleNanos = 0;
            zstdNanos = 0;
        }
    }
}
