package dev.pakfs.vfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class DebugTest {
    @Test
    void aStackTraceHasTheCauseButNoSecretThatItQuotes() {
        String key = "ab".repeat(32);
        var cause = new IOException("https://me:word@localhost/a.pak?signature=s with " + key);

        String stack = Debug.stackTrace(
                PakfsException.damaged("a.pak", "it is short").causedBy(cause).or("wait"));

        assertThat(stack)
                .contains("Caused by: java.io.IOException", "localhost/a.pak")
                .doesNotContain("me:word", "signature", key);
    }
}
