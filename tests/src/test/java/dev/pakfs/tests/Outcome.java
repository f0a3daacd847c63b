package dev.pakfs.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.util.List;

/** How a command ended. */
@SuppressWarnings("ArrayRecordComponent")
record Outcome(int code, byte[] bytes, String err) {
    String out() {
        return new String(bytes, UTF_8);
    }

    List<String> lines() {
        return succeeded().out().lines().toList();
    }

    JsonElement json() {
        return JsonParser.parseString(out());
    }

    @CanIgnoreReturnValue
    Outcome succeeded() {
        assertThat(code)
                .as("exit code, after: %s%s", err, bytes.length < 2000 ? out() : "")
                .isZero();
        return this;
    }

    /** The output of a success with no warning. */
    String quietly() {
        assertThat(succeeded().err).isEmpty();
        return out();
    }

    /** One line that has all the parts, and so no stack trace. */
    void failed(int expected, String... parts) {
        assertThat(err).hasLineCount(1).startsWith("pakfs: ").contains(parts);
        assertThat(code).as("exit code, after: %s", err).isEqualTo(expected);
    }
}
