package dev.pakfs.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A presigned URL is valid for one object, so each file of a container has its own. */
class SignedUrlsTest extends FolderTestBase {
    private HttpServer server;

    @BeforeEach
    void serve() throws IOException {
        sample("a.utoc").file("G/a", "content").write();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String name = exchange.getRequestURI().getPath().substring(1);
            if (query(name).equals(exchange.getRequestURI().getRawQuery())) {
                byte[] file = Files.readAllBytes(paks.resolve(name));
                String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
                int first = Integer.parseInt(range[1]);
                int last = Integer.parseInt(range[2]);
                exchange.getResponseHeaders().add("ETag", "\"1\"");
                exchange.getResponseHeaders().add("Content-Range", "bytes " + first + "-" + last + "/" + file.length);
                exchange.sendResponseHeaders(206, last - first + 1);
                exchange.getResponseBody().write(file, first, last - first + 1);
            } else {
                exchange.sendResponseHeaders(403, -1);
            }
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({"a.utoc, a.ucas", "a.ucas, a.utoc"})
    void companionsThatAreNamedAreUsedAndMakeOneLayer(String first, String second) {
        List<Object> sources = List.of(url(first), url(second), "--disk-cache-size", 0);

        assertThat(Run.pakfs("cat", "G/a", sources).quietly()).isEqualTo("content");
        assertThat(Run.pakfs("verify", sources).quietly()).hasLineCount(1);
    }

    @Test
    void withoutThemTheMessageSaysWhatToName() {
        Outcome ls = Run.pakfs("ls", url("a.utoc"), "--disk-cache-size", 0);

        ls.failed(3, "a.ucas", "signed URL of each");
        assertThat(ls.err()).doesNotContain("secret");
    }

    private String url(String name) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name + "?" + query(name);
    }

    private static String query(String name) {
        return "response-content-disposition=" + name + "&X-Amz-Signature=secret-" + name;
    }
}
