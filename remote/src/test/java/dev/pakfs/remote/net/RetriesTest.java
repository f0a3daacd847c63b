package dev.pakfs.remote.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.pakfs.vfs.io.PakfsException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class RetriesTest {
    private static final Address SUBJECT = Address.of(Path.of("a"));

    private int attempts;

    @Test
    void anAttemptThatBreaksAfterMoreThanTheWholeTimeIsStillRepeated() throws IOException {
        new Retries(Duration.ofMillis(900), new NetworkCounters()).run(SUBJECT, () -> {
            if (attempts++ == 0) {
                LockSupport.parkNanos(1_000_000_000);
                throw new EOFException();
            }
            return true;
        });

        assertThat(attempts).isEqualTo(2);
    }

    @Test
    void theServerIsLeftAloneForAsLongAsItAsks() throws IOException {
        long start = System.nanoTime();

        new Retries(Duration.ofSeconds(30), new NetworkCounters())
                .run(SUBJECT, () -> failOnce(new HttpStatusException(429, null, "1")));

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(1));
    }

    @Test
    void aServerThatIsDownGetsSingleAttemptsUntilItAnswers() throws IOException {
        var retries = new Retries(Duration.ofMillis(900), new NetworkCounters());
        assertThatExceptionOfType(PakfsException.class)
                .isThrownBy(() -> retries.run(SUBJECT, () -> {
                    throw new IOException("lost https://me:secret@host/a?secret");
                }))
                .withMessageNotContaining("secret");

        assertThatExceptionOfType(PakfsException.class)
                .isThrownBy(() -> retries.run(SUBJECT, () -> failOnce(new EOFException())));
        retries.run(SUBJECT, () -> true);
        attempts = 0;
        assertThat(retries.run(SUBJECT, () -> failOnce(new EOFException()))).isTrue();
    }

    private boolean failOnce(IOException failure) throws IOException {
        if (attempts++ == 0) {
            throw failure;
        }
        return true;
    }
}
