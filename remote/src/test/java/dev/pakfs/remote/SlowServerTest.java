package dev.pakfs.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.remote.net.Address;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.TaskPool;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No server can hold a reader for longer than the time-out, and an interrupt frees it at once. */
@Timeout(60)
class SlowServerTest {
    private static final String PROBE_ANSWER =
            "HTTP/1.1 206 x\r\nETag: \"1\"\r\nConnection: close\r\nContent-Range: bytes 0-0/5\r\nContent-Length: 1\r\n\r\nh";
    private static final String BODY_HEAD =
            "HTTP/1.1 206 x\r\nETag: \"1\"\r\nConnection: close\r\nContent-Range: bytes 0-4/5\r\n";

    private ServerSocket server;

    /** Answers a request for the body of the file. */
    private interface Answer {
        void write(OutputStream out) throws IOException, InterruptedException;
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP/1.1 206 x\r\nEndless: ", BODY_HEAD + "Transfer-Encoding: chunked\r\n\r\n5;"})
    void aByteNowAndThenDoesNotKeepARequestAlive(String start) throws IOException {
        Answer dripping = out -> {
            for (out.write(start.getBytes(UTF_8)); ; out.write('x')) {
                Thread.sleep(50);
            }
        };
        try (Folder folder = open(Duration.ofMillis(1500), dripping)) {
            assertThatThrownBy(() -> read(folder)).hasMessageContaining("does not answer in time");
        }
    }

    @Test
    void anInterruptEndsTheWaitButNotTheTransfer() throws Exception {
        var asked = new CountDownLatch(1);
        var mayAnswer = new CountDownLatch(1);
        var requests = new AtomicInteger();
        Answer late = out -> {
            requests.incrementAndGet();
            asked.countDown();
            mayAnswer.await();
            out.write((BODY_HEAD + "Content-Length: 5\r\n\r\nhello").getBytes(UTF_8));
        };
        try (Folder folder = open(Duration.ofMinutes(10), late)) {
            var reading = new FutureTask<>(() -> read(folder));
            var reader = new Thread(reading);
            reader.start();
            asked.await();

            reader.interrupt();

            assertThatThrownBy(reading::get).hasMessageContaining("interrupted");
            mayAnswer.countDown();
            assertThat(read(folder)).isEqualTo("hello");
            assertThat(requests).hasValue(1);
        }
    }

    @Test
    void retryAfterAsADateCountsFromTheServersClock() throws IOException {
        Answer busy = out -> out.write(
                "HTTP/1.1 503 x\r\nDate: Sun, 06 Nov 1994 08:49:37 GMT\r\nRetry-After: Sun, 06 Nov 1994 08:51:37 GMT\r\n\r\n"
                        .getBytes(UTF_8));
        try (Folder folder = open(Duration.ofSeconds(30), busy)) {
            assertThatThrownBy(() -> read(folder)).hasMessageContainingAll("HTTP 503", "a pause of 120 s", "--timeout");
        }
    }

    private static String read(Folder folder) throws IOException {
        return new String(folder.open(folder.members().get(0)).bytes(0, 5), UTF_8);
    }

    private Folder open(Duration timeout, Answer answer) throws IOException {
        server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        accept(answer);
        var remote = new Remote(new RemoteOptions(null, OptionalLong.of(0), false, timeout), warning -> {});
        return remote.open(Address.parse("http://127.0.0.1:" + server.getLocalPort() + "/a.pak"));
    }

    private void accept(Answer answer) {
        TaskPool.daemon("server", () -> {
                    try (Socket socket = server.accept()) {
                        accept(answer);
                        var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                        List<String> request =
                                in.lines().takeWhile(line -> !line.isEmpty()).toList();
                        if (!request.toString().contains("/a.pak ")) {
                            socket.getOutputStream().write("HTTP/1.1 404 x\r\n\r\n".getBytes(UTF_8));
                        } else if (request.contains("Range: bytes=0-0")) {
                            socket.getOutputStream().write(PROBE_ANSWER.getBytes(UTF_8));
                        } else {
                            answer.write(socket.getOutputStream());
                        }
                    } catch (IOException | UncheckedIOException | InterruptedException e) {
                        // The client has hung up, or the test has ended.
                    }
                })
                .start();
    }
}
