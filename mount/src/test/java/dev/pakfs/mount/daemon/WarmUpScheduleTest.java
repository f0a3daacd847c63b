package dev.pakfs.mount.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WarmUpScheduleTest {
    @Test
    void aStepFollowsOnlyOnAMountThatHasNotBeenUsed() throws InterruptedException {
        Iterator<Boolean> uses =
                List.of(true, true, false, false, true, true, false).iterator();
        var events = new StringBuilder();
        var ended = new CountDownLatch(1);

        new WarmUpSchedule(
                        () -> {
                            events.append("step ");
                            return uses.hasNext();
                        },
                        ended::countDown)
                .finishWhileIdle(() -> {
                    boolean used = uses.next();
                    events.append(used ? "used " : "idle ");
                    return used;
                });

        assertThat(ended.await(60, TimeUnit.SECONDS)).isTrue();
        assertThat(events).hasToString("used used idle step idle step used used idle step ");
    }
}
