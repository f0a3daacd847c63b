package dev.pakfs.vfs.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskPoolTest {
    @Test
    void resultsKeepTheOrderOfTheInputs() {
        List<Integer> inputs = IntStream.range(0, 50_000).boxed().toList();

        assertThat(TaskPool.map(inputs, 4, number -> number)).isEqualTo(inputs);
    }

    @Test
    void theFailureOfTheFirstInputIsThrownThoughALaterOneFailsSooner() {
        var laterFailed = new CountDownLatch(1);

        assertThatThrownBy(() -> TaskPool.forEach(2, 2, index -> {
                    if (index == 0) {
                        laterFailed.await();
                    }
                    laterFailed.countDown();
                    throw PakfsException.damaged("file " + index, "cut short");
                }))
                .isInstanceOf(PakfsException.class)
                .hasMessageStartingWith("file 0");
    }

    @Test
    void onlyAFewOrderedTasksRunAheadOfTheirReader() throws PakfsException {
        var started = new AtomicInteger();
        Iterator<TaskPool.Task<Integer>> tasks = IntStream.range(0, 1000)
                .<TaskPool.Task<Integer>>mapToObj(number -> () -> {
                    started.incrementAndGet();
                    return number;
                })
                .iterator();

        try (var results = TaskPool.inOrder(tasks, 2)) {
            assertThat(List.of(results.next(), results.next(), results.next())).containsExactly(0, 1, 2);
        }
        assertThat(started).hasValueLessThan(20);
    }
}
