package dev.pakfs.vfs.read;

import static dev.pakfs.vfs.read.TestFile.PITCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class DispatcherTest {
    private static final int CACHE_BLOCKS = 128;

    private final Dispatcher dispatcher = new Dispatcher((long) CACHE_BLOCKS * PITCH, 2, () -> null);
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void stop() {
        threads.shutdownNow();
        dispatcher.close();
    }

    @Test
    void decodesOnlyTheBlocksThatAReadTouches() throws IOException {
        var file = new TestFile(32);

        assertThat(dispatcher.open(file).bytes(5L * PITCH - 10, 20)).isEqualTo(file.expected(5 * PITCH - 10, 20));
        assertThat(decoded()).isEqualTo(2);
    }

    @Test
    void fetchesNeighbouringBlocksInOneReadOnTheThreadThatAsked() throws IOException {
        var file = new TestFile(8);

        assertThat(dispatcher.open(file).bytes(100, 6 * PITCH)).isEqualTo(file.expected(100, 6 * PITCH));
        assertThat(file.readers).containsExactly(Thread.currentThread().getName());
    }

    @Test
    void aBlockJustReadOrPrefetchedIsThereForTheNextReadWhenTheCacheIsFullAndHot() throws IOException {
        var hot = new TestFile(2 * CACHE_BLOCKS);
        for (int round = 0; round < 6; round++) {
            touchEach(hot);
        }
        var fresh = new TestFile(250);
        for (int i = 0; i < 250; i++) {
            if (i % 2 == 0) {
                dispatcher.open(fresh).bytes((long) i * PITCH, 10);
            } else {
                dispatcher.readAhead(fresh, i, i);
            }
            long before = decoded();

            assertThat(dispatcher.open(fresh).bytes((long) i * PITCH + 4096, 600))
                    .isEqualTo(fresh.expected(i * PITCH + 4096, 600));
            assertThat(decoded()).as("block %d", i).isEqualTo(before);
        }
        assertThat(dispatcher.statistics().cacheUsed())
                .isBetween(CACHE_BLOCKS * PITCH * 9L / 10, (long) CACHE_BLOCKS * PITCH);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneLargeScanDoesNotFlushTheHotSet(boolean readsEveryByte) throws IOException {
        var hot = new TestFile(CACHE_BLOCKS / 2);
        for (int round = 0; round < 5; round++) {
            touchEach(hot);
        }
        var large = new TestFile(5 * CACHE_BLOCKS);
        try (Content scan = dispatcher.open(large)) {
            for (long at = 0; at < large.size(); at += readsEveryByte ? 4096 : PITCH) {
                scan.bytes(at, 4096);
            }
        }
        hot.readers.clear();

        touchEach(hot);

        assertThat(hot.readers).hasSizeLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, PITCH})
    void aBlockIsFetchedOnceHoweverManyAsk(int length) throws Exception {
        var file = new TestFile(1);
        List<Thread> askers = new CopyOnWriteArrayList<>();
        file.beforeRead = () -> waitUntil(() -> askers.stream()
                        .filter(asker -> asker.getState() == Thread.State.WAITING)
                        .count()
                == 7);
        Callable<byte[]> ask = () -> {
            askers.add(Thread.currentThread());
            return dispatcher.open(file).bytes(0, length);
        };

        for (Future<byte[]> answer : threads.invokeAll(Collections.nCopies(8, ask))) {
            assertThat(answer.get()).isEqualTo(file.expected(0, length));
        }
        assertThat(file.readers).hasSize(1);
    }

    @Test
    void decodesAheadOfASequentialReaderOnAnotherThread() throws IOException {
        var file = new TestFile(64);
        Content content = dispatcher.open(file);
        for (int i = 0; i < 10; i++) {
            content.bytes((long) i * PITCH, PITCH);
        }
        waitUntil(() -> decoded() > 12);

        assertThat(file.readers).contains("pakfs-read-ahead");
        assertThat(content.bytes(10L * PITCH, PITCH)).isEqualTo(file.expected(10 * PITCH, PITCH));
        assertThat(dispatcher.statistics().cacheHits()).isPositive();
    }

    @Test
    void readAheadWaitsWhileDemandHasEveryCore() throws Exception {
        var slow = new TestFile(2);
        var gate = new AtomicBoolean();
        slow.beforeRead = () -> waitUntil(gate::get);
        Future<?> first = threads.submit(() -> dispatcher.open(slow).bytes(0, 1));
        Future<?> second = threads.submit(() -> dispatcher.open(slow).bytes(PITCH, 1));
        waitUntil(() -> slow.readers.size() == 2);
        var file = new TestFile(64);
        Content content = dispatcher.open(file);
        for (int i = 0; i < 20; i++) {
            content.bytes((long) i * PITCH, PITCH);
        }

        assertThat(file.readers).hasSize(20).doesNotContain("pakfs-read-ahead");

        gate.set(true);
        first.get();
        second.get();
        waitUntil(() -> file.readers.contains("pakfs-read-ahead"));
    }

    @Test
    void prefetchedBlocksOutlastOtherReadsAndKeepToTheirShare() throws IOException {
        var wanted = new TestFile(8);
        dispatcher.open(wanted).prefetch(wanted.size());
        touchEach(new TestFile(2 * CACHE_BLOCKS));
        wanted.readers.clear();

        assertThat(dispatcher.open(wanted).bytes(0, 8 * PITCH)).isEqualTo(wanted.plain);
        assertThat(wanted.readers).isEmpty();

        long before = dispatcher.statistics().cacheUsed();
        var large = new TestFile(CACHE_BLOCKS);
        dispatcher.open(large).prefetch(large.size());
        assertThat(dispatcher.statistics().cacheUsed() - before).isLessThanOrEqualTo(dispatcher.prefetchShare());
    }

    @Test
    void aDamagedBlockFailsOnlyTheReadsThatTouchIt() throws IOException {
        var file = new TestFile(3);
        file.stored[(int) file.get(1).end() - 1] ^= 1;
        Content content = dispatcher.open(file);

        assertThatThrownBy(() -> content.bytes(0, 3 * PITCH)).hasMessageContainingAll("test.pak", "damaged");
        assertThatThrownBy(() -> content.bytes(PITCH, 1)).isInstanceOf(PakfsException.class);
        assertThat(content.bytes(2L * PITCH, PITCH)).isEqualTo(file.expected(2 * PITCH, PITCH));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, PITCH, 5 * PITCH})
    void evictionNeverRecyclesABufferThatIsBeingRead(int cacheSize) throws Exception {
        var file = new TestFile(24);
        try (var tiny = new Dispatcher(cacheSize, 2, () -> null)) {
            Callable<Void> reader = () -> {
                for (int i = 0; i < 400; i++) {
                    int at = ThreadLocalRandom.current().nextInt(22 * PITCH);
                    assertThat(Arrays.mismatch(tiny.open(file).bytes(at, 70_000), file.expected(at, 70_000)))
                            .isEqualTo(-1);
                }
                return null;
            };
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(8, reader))) {
                done.get();
            }
            assertThat(tiny.statistics().cacheUsed()).isLessThanOrEqualTo(cacheSize);
        }
    }

    private void touchEach(TestFile file) throws IOException {
        for (long at = 0; at < file.size(); at += PITCH) {
            dispatcher.open(file).bytes(at, 10);
        }
    }

    private long decoded() {
        return dispatcher.statistics().blocksDecoded();
    }

    private static void waitUntil(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); LockSupport.parkNanos(1_000_000)) {
            assertThat(System.nanoTime() - start).as("time spent waiting").isLessThan(30_000_000_000L);
        }
    }
}
