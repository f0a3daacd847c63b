package dev.pakfs.codec.oodle;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AllocationTest {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Test
    void allocatesNothingOnceWarm() {
        List<SampleStream> samples = MutationTest.assembled();
        List<ByteBuffer> buffers = new ArrayList<>();
        for (SampleStream sample : samples) {
            buffers.addAll(List.of(SampleStream.direct(sample.stream), SampleStream.direct(sample.plain)));
        }
        var decompressor = new OodleDecompressor();

        // The JVM itself allocates now and then, when it links a call or changes tier, so the best pass counts.
        long least = Long.MAX_VALUE;
        for (int pass = 0; pass < 10; pass++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < buffers.size(); i += 2) {
                decompressor.decompress(
                        buffers.get(i).clear(), buffers.get(i + 1).clear());
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }

    @Test
    void needsLittleMemoryForAnEngineBlock() {
        SampleStream sample = StreamWriter.of(new KrakenWriter(0, ExtraBitsWriter.CLASSIC), 65_536);
        ByteBuffer stored = SampleStream.direct(sample.stream);
        ByteBuffer plain = SampleStream.direct(sample.plain);
        sample.assertDecodes();

        long start = threads.getCurrentThreadAllocatedBytes();
        var decompressor = new OodleDecompressor();
        long constructed = threads.getCurrentThreadAllocatedBytes();
        decompressor.decompress(stored, plain);
        long used = threads.getCurrentThreadAllocatedBytes();

        assertThat(constructed - start).isLessThan(1024);
        assertThat(used - start).isBetween(65_536L, 800_000L);
    }
}
