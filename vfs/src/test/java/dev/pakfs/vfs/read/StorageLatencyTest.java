package dev.pakfs.vfs.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StorageLatencyTest {
    @Test
    void storageIsSlowAfterAFewSlowFetchesButNotAfterAStallOrALargeRead() {
        var latency = new StorageLatency();
        latency.record(50_000_000, 4096);
        IntStream.range(0, 10).forEach(i -> latency.record(2_000_000, 1 << 20));
        assertThat(latency.isSlow()).isFalse();

        IntStream.range(0, 3).forEach(i -> latency.record(5_000_000, 4096));
        assertThat(latency.isSlow()).isTrue();

        IntStream.range(0, 10).forEach(i -> latency.record(20_000, 4096));
        assertThat(latency.isSlow()).isFalse();
    }
}
