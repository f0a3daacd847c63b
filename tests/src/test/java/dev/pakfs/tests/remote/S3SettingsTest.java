package dev.pakfs.tests.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.pakfs.bench.net.LocalServer;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Credentials and addressing, against a mock on loopback. Every run has the SDK's instance metadata turned off. */
@Timeout(120)
class S3SettingsTest extends FolderTestBase {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;

    /** It has no objects, and a listing that never ends. */
    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestHeaders().getFirst("Host")
                    + exchange.getRequestURI().getPath());
            byte[] page =
                    "<ListBucketResult><IsTruncated>true</IsTruncated><NextContinuationToken>again</NextContinuationToken></ListBucketResult>"
                            .getBytes(UTF_8);
            exchange.sendResponseHeaders(exchange.getRequestURI().getQuery() == null ? 404 : 200, page.length);
            exchange.getResponseBody().write(page);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aFailingCredentialProcessIsReportedAndNothingIsSent() throws IOException {
        withProfile("credential_process = sh -c 'echo the session has expired >&2; exit 1'")
                .failed(3, "the profile work", "the session has expired");
        assertThat(requests).isEmpty();
    }

    @Test
    @EnabledIf("dev.pakfs.testing.Needs#all")
    void aLoginProfileIsUnderstood() throws IOException {
        Outcome ls = withProfile("login_session = arn:aws:iam::000000000000:user/test\nregion = us-east-1");

        ls.failed(3, "the profile work", "oken");
        assertThat(ls.err()).doesNotContain("class path");
    }

    @ParameterizedTest
    @CsvSource({"echo secretword, not valid JSON", "sleep 8, no answer came in 3 s"})
    @EnabledIf("dev.pakfs.testing.Needs#all")
    void aProcessThatGivesNonsenseOrNothingIsReportedWithoutItsOutput(String command, String reason)
            throws IOException {
        Outcome ls = withProfile("credential_process = " + command);

        ls.failed(3, reason);
        assertThat(ls.err()).doesNotContain("secretword");
    }

    @Test
    void theBucketCanGoIntoTheHostsNameAndAnEndlessListingEnds() throws IOException {
        // With this file the JVM asks no name server.
        Path hosts = Files.writeString(temp.resolve("hosts"), "127.0.0.1 s3.test builds.s3.test\n");
        int port = server.getAddress().getPort();

        list(
                        "PAKFS_S3_ADDRESSING=virtual",
                        "AWS_ENDPOINT_URL=http://s3.test:" + port,
                        "PAKFS_JAVA_OPTS=-Djdk.net.hosts.file=" + hosts)
                .failed(3, "listing does not end");

        assertThat(requests)
                .startsWith("builds.s3.test:" + port + "/1/pakfs-build.json")
                .hasSize(3);
    }

    private Outcome withProfile(String settings) throws IOException {
        Path file = Files.writeString(temp.resolve("config"), "[profile work]\n" + settings + "\n");
        return list(
                "AWS_ACCESS_KEY_ID=",
                "AWS_SECRET_ACCESS_KEY=",
                "AWS_PROFILE=work",
                "AWS_CONFIG_FILE=" + file,
                "AWS_LOGIN_CACHE_DIRECTORY=" + temp);
    }

    private Outcome list(String... variables) {
        List<String> environment = LocalServer.environment(server.getAddress().getPort(), temp.resolve("xdg"));
        return Run.program(environment, List.of(variables), Run.LAUNCHER, "ls", "s3://builds/1", "--timeout", 3);
    }
}
