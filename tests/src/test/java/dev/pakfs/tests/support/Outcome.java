package dev.pakfs.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.util.List;

/** How a command ended. */
@SuppressWarnings("ArrayRecordComponent")
public record Outcome(int code, byte[] bytes, String err) {
    public String out() {
        return new String(bytes, UTF_8);
    }

    public List<String> lines() {
        return succeeded().out().lines().toList();
    }

    public JsonElement json() {
        return JsonParser.parseString(out());
    }

    @CanIgnoreReturnValue
    public Outcome succeeded() {
        assertThat(code)
                .as("exit code, after: %s%s", err, bytes.length < 2000 ? out() : "")
                .isZero();
        return this;
    }

    /** The output of a success with no warning. */
    public String quietly() {
        assertThat(succeeded().err).isEmpty();
        return out();
    }

    /** One line that has all the parts, and so no stack trace. */
    public void failed(int expected, String... parts) {
        assertThat(err).hasLineCount(1).startsWith("pakfs: ").contains(parts);
        assertThat(code).as("exit code, after: %s", err).isEqualTo(expected);
    }
}
