package dev.pakfs.bench.oodle;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Decompressor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Times the first megabytes of the engine's blocks in a JVM of their own, by the wall clock, as in a fresh mount. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@Fork(ColdStart.RUNS)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the setup.
public class ColdStart {
    static final int RUNS = 5;

    @Param("../shared/fixtures")
    public String fixtures;

    @Param("Oodle")
    public String codec;

    @Param("1")
    public long megabytes;

    private Workload workload;

    @Setup
    public void read() throws IOException {
        Workload oodle = Workload.read(Path.of(fixtures), Workload.ENGINE);
        workload = Codec.named(codec) == Codec.ZSTD ? oodle.asZstd() : oodle;
    }

    @Benchmark
    public void decode() {
        Decompressor decompressor = workload.decompressor();
        long bytes = 0;
        for (int next = 0;
                bytes < megabytes * 1_000_000;
                next = (next + 1) % workload.blocks().size()) {
            bytes += workload.decode(decompressor, workload.blocks().get(next));
        }
    }
}
