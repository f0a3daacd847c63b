package dev.pakfs.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.cli.Main;
import dev.pakfs.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs pakfs and other programs, each under a time-out. */
public final class Run {
    public static final Path LAUNCHER = Needs.ROOT.resolve("scripts/pakfs");

    private static final int TIMEOUT_SECONDS = 180;

    private Run() {}

    /** In this JVM, which is quick. Not for mounting. */
    public static Outcome pakfs(Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int code = Main.run(words(arguments), out, err, false);
        return new Outcome(code, out.toByteArray(), err.toString(UTF_8));
    }

    public static Outcome program(Object... command) {
        try {
            Process process = new ProcessBuilder(words(command)).start();
            process.getOutputStream().close();
            // Through pipes, so that a daemon that kept one open would be caught.
            Future<byte[]> out = drain(process.getInputStream());
            Future<byte[]> err = drain(process.getErrorStream());
            try {
                assertThat(process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS))
                        .as("%s ends", words(command))
                        .isTrue();
                return new Outcome(
                        process.exitValue(),
                        out.get(10, TimeUnit.SECONDS),
                        new String(err.get(10, TimeUnit.SECONDS), UTF_8));
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException | InterruptedException | ExecutionException | TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    /** A bash script, with its arguments from $1 on. */
    public static Outcome shell(String script, Object... arguments) {
        return program("bash", "-ec", script, "bash", List.of(arguments));
    }

    public static Outcome python(String script, Object... arguments) {
        return program("python3", "-c", script, List.of(arguments));
    }

    public static void waitUntil(Callable<Boolean> condition) throws Exception {
        for (long start = System.nanoTime(); !condition.call(); Thread.sleep(10)) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("time spent waiting")
                    .isLessThan(Duration.ofSeconds(60));
        }
    }

    /** Lists are spliced in. */
    public static List<String> words(Object... arguments) {
        List<String> words = new ArrayList<>();
        for (Object argument : arguments) {
            words.addAll(argument instanceof List<?> list ? words(list.toArray()) : List.of(argument.toString()));
        }
        return words;
    }

    private static Future<byte[]> drain(InputStream in) {
        var task = new FutureTask<>(in::readAllBytes);
        var thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
