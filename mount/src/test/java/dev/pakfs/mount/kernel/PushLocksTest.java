package dev.pakfs.mount.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class PushLocksTest {
    @Test
    void onlyTheFirstOpenMayPushAndNoOtherIsAnsweredMeanwhile() throws Exception {
        var opens = new PushLocks();
        assertThat(opens.begin(7)).isTrue();
        var second = new FutureTask<>(() -> opens.begin(7));
        var thread = new Thread(second);
        thread.start();
        while (thread.getState() != Thread.State.WAITING && !second.isDone()) {
            Thread.onSpinWait();
        }

        assertThat(second).isNotDone();
        assertThat(opens.begin(8)).isTrue();

        assertThat(opens.tryToBegin(7)).isFalse();
        opens.end(7, true);
        assertThat(second.get()).isFalse();
        assertThat(opens.begin(7) || opens.tryToBegin(7)).isFalse();
    }

    @Test
    void aPushThatFailedAheadOfTheOpenLeavesItToTheOpen() {
        var opens = new PushLocks();
        assertThat(opens.tryToBegin(7)).isTrue();

        opens.end(7, false);

        assertThat(opens.begin(7)).isTrue();
    }
}
