package dev.pakfs.vfs.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ReadAheadPoolTest {
    @Test
    void aJobThatThrowsCostsNoThread() throws InterruptedException {
        var ran = new CountDownLatch(1);
        try (var pool = new ReadAheadPool(1)) {
            pool.submit(() -> {
                throw new IllegalStateException("a bug in a decoder");
            });
            pool.submit(() -> {
                ran.countDown();
                return false;
            });

            assertThat(ran.await(20, TimeUnit.SECONDS)).isTrue();
        }
    }
}
