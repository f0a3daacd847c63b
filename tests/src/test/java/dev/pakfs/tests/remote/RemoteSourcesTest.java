package dev.pakfs.tests.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.bench.net.Fault;
import dev.pakfs.bench.net.LocalServer;
import dev.pakfs.bench.net.Proxy;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.ServerTestBase;
import dev.pakfs.tests.support.Servers;
import dev.pakfs.tests.support.Site.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Containers that are read where they lie, and the disk cache. */
class RemoteSourcesTest extends ServerTestBase {
    @ParameterizedTest
    @EnumSource
    void aContainerBringsItsCompanionsAlong(Server server) throws IOException {
        serve(server);
        filled(sample("a b+ü.utoc"), ServerTestBase::content)
                .layout(new IoStoreWriter.Layout(IoStoreWriter.Layout.of(8).version(), 1 << 20, true))
                .write();
        sample("a b+ü.pak").file("G/Config/Game.ini", "ini").write();
        sample("other.pak").file("G/other.txt", "other").write();
        String url = site.copy(paks, "Paks");

        for (String name : List.of(".pak", ".utoc", "_s3.ucas")) {
            assertThat(site.pakfs("ls", url + "/a b+ü" + name).lines())
                    .hasSize(FILES + 1)
                    .isEqualTo(Run.pakfs("ls", paks.resolve("a b+ü.pak")).lines());
        }
        assertThat(site.pakfs("verify", url + "/a b+ü.utoc").quietly()).contains("a b+ü.utoc: ok");
    }

    @Test
    void aPrefixIsOrderedAsItsFolderIs() throws IOException {
        serve(Server.MINIO);
        paks = temp.resolve("Staged/G/Content/Paks");
        sample("G-Linux.pak").file("G/a.txt", "base").write();
        sample("game_9_P.pak").file("G/a.txt", "nine").write();
        sample("game_10_P.pak").file("G/a.txt", "ten").write();
        sample("~mods/mod.utoc").file(path(1), "mod").write();
        Files.move(paks.resolve("~mods/mod.ucas"), paks.resolve("~mods/MOD.UCAS"));
        String url = site.copy(temp.resolve("Staged"), "1.0");

        assertThat(site.pakfs("cat", "G/a.txt", url + "/").quietly()).isEqualTo("ten");
        assertThat(site.pakfs("info", url).out())
                .isEqualTo(Run.pakfs("info", temp.resolve("Staged")).succeeded().out());
        assertThat(site.pakfs("cat", "G/a.txt", url, url + "/G/Content/Paks/G-Linux.pak@5000")
                        .quietly())
                .isEqualTo("base");
    }

    @Test
    void aListingOfSeveralPagesIsReadToItsEnd() throws IOException {
        serve(Server.MINIO);
        Path loose = Files.createDirectories(temp.resolve("loose"));
        for (int i = 0; i < 1010; i++) {
            Files.writeString(loose.resolve("file " + i), "text " + i);
        }
        String url = site.copy(loose, "loose");

        assertThat(site.pakfs("ls", url).lines()).hasSize(1010);
        assertThat(site.proxy.drain()).anyMatch(request -> request.path().contains("continuation-token"));
        assertThat(site.pakfs("cat", "file 999", url).quietly()).isEqualTo("text 999");
    }

    @ParameterizedTest
    @EnumSource
    void onlyWhatIsReadIsFetchedAndOnlyOnce(Server server) throws IOException {
        serve(server);
        filled(sample("a.pak"), ServerTestBase::content).write();
        String url = site.copy(paks, "Paks") + "/a.pak";

        assertThat(site.pakfs("cat", path(15), url).bytes()).isEqualTo(content(15));
        assertThat(site.received()).isBetween(27_000L, 300_000L);
        assertThat(site.pakfs("cat", path(15), url).bytes()).isEqualTo(content(15));
        assertThat(site.received()).isLessThan(5000);

        assertThat(site.pakfs("cat", path(15), url, "--offline").bytes()).isEqualTo(content(15));
        site.pakfs("cat", path(35), url, "--offline").failed(3, "not in the disk cache", "without --offline");
        site.pakfs("ls", site.url("b.pak"), "--offline").failed(3, "b.pak: it is not in the disk cache");
        assertThat(site.proxy.drain()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aReplacedContainerIsNotTakenFromTheCache(Server server) throws IOException {
        serve(server);
        Path pak = sample("a.pak").file("G/a.txt", "one").write();
        String url = site.copy(paks, "Paks") + "/a.pak";
        assertThat(site.pakfs("cat", "G/a.txt", url).quietly()).isEqualTo("one");

        sample("a.pak").file("G/a.txt", "two").write();
        Run.program("touch", "-d", "tomorrow", pak).quietly();
        site.copy(paks, "Paks");

        assertThat(site.pakfs("cat", "G/a.txt", url).quietly()).isEqualTo("two");
        assertThat(site.pakfs("cat", "G/a.txt", url, "--offline").quietly()).isEqualTo("two");
    }

    @Test
    void theCacheHoldsWhatIsEncryptedAsItIs() throws IOException {
        serve(Server.NGINX);
        sample("a.pak").encrypted(1).file("G/a.txt", "the plot twist").write();
        sample("b.pak").file("G/b.txt", "the opening line").write();
        String url = site.copy(paks, "Paks");

        site.pakfs("verify", url + "/a.pak", url + "/b.pak", "--key", Sample.hex(1))
                .succeeded();

        assertThat(cached()).contains("the opening line").doesNotContain("the plot twist");
    }

    @Test
    void theCacheKeepsToItsBoundAndRemembersIt() throws IOException {
        serve(Server.NGINX);
        filled(sample("a.pak"), ServerTestBase::content).write();
        String url = site.copy(paks, "Paks") + "/a.pak";

        site.pakfs("ls", url, "--disk-cache-size", "2M").quietly();
        site.pakfs("verify", url).quietly();

        assertThat(cached().length()).isBetween(1 << 20, 2 << 20);
    }

    @Test
    void aDamagedCacheIsFetchedAgain() throws IOException {
        serve(Server.NGINX);
        filled(sample("a.pak"), ServerTestBase::content).write();
        String url = site.copy(paks, "Paks") + "/a.pak";
        site.pakfs("cat", path(10), url).succeeded();
        try (Stream<Path> files = Files.list(site.cache)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".values")).toList()) {
                byte[] bytes = Files.readAllBytes(file);
                for (int at = 0; at < bytes.length; at += 50_000) {
                    bytes[at] ^= 1;
                }
                Files.write(file, bytes);
            }
        }
        site.proxy.drain();

        assertThat(site.pakfs("cat", path(10), url).bytes()).isEqualTo(content(10));
        assertThat(site.received()).isGreaterThan(700_000);
    }

    @Test
    void aShareIsReadThroughTheCacheAndMayThenBeOutOfReach() throws IOException {
        filled(sample("a.utoc"), ServerTestBase::content).write();
        List<Object> cache = List.of("--cache-dir", temp.resolve("cache"));
        assertThat(Run.pakfs("cat", path(10), paks, cache).bytes()).isEqualTo(content(10));
        filled(sample("a.utoc"), file -> content(file + 100)).write();
        assertThat(Run.pakfs("cat", path(10), paks, cache).bytes()).isEqualTo(content(110));
        Run.pakfs("ls", paks, "--cache-dir", paks.resolve("cache")).failed(5, "would change a source");

        Files.move(paks, temp.resolve("away"));

        assertThat(Run.pakfs("cat", path(10), paks, cache, "--offline").bytes()).isEqualTo(content(110));
        Run.pakfs("cat", path(10), paks, cache).failed(3, "no such file");
    }

    @Test
    void theTokenGoesToTheNamedServerAndNoFurther() throws IOException {
        serve(Server.NGINX);
        sample("a.pak").file("G/a.txt", "one").write();
        sample("b.pak").file("G/b.txt", "two").write();
        site.copy(paks, "Paks");
        try (var other = new Proxy(Servers.nginx().port())) {
            String redirected = site.url("here/moved/" + other.port(), "Paks/a.pak");
            String second = site.url("Paks/b.pak").replace(site.proxy.url(), other.url());

            assertThat(Run.program(site.launcher("PAKFS_TOKEN=t0ken"), "ls", redirected, second)
                            .lines())
                    .containsExactly("G/a.txt", "G/b.txt");
            assertThat(authorizations(site.proxy)).containsOnly("Bearer t0ken");
            assertThat(authorizations(other)).containsOnly("");

            String host = "PAKFS_TOKEN_HOST=127.0.0.1:" + other.port();
            Run.program(site.launcher("PAKFS_TOKEN=t0ken", host), "ls", site.url("Paks/a.pak"), second)
                    .quietly();
            assertThat(authorizations(site.proxy)).containsOnly("");
            assertThat(authorizations(other)).containsOnly("Bearer t0ken");
        }
    }

    @Test
    void passwordsAndSignaturesAreSentButNeverShownOrKept() throws IOException {
        serve(Server.NGINX);
        sample("a.pak").file("G/a.txt", "one").write();
        String url = site.copy(paks, "Paks").replace("://", "://qa:hunter2@") + "/a.pak?X-Amz-Signature=";

        assertThat(site.pakfs("info", url + "s3cret", "--json").quietly()).doesNotContain("hunter2", "s3cret");
        assertThat(site.proxy.seen()).allMatch(request -> request.path().endsWith("=s3cret"));
        assertThat(authorizations(site.proxy)).containsOnly("Basic cWE6aHVudGVyMg==");
        assertThat(cached()).doesNotContain("hunter2", "s3cret");
        assertThat(site.pakfs("cat", "G/a.txt", url + "renewed", "--offline").quietly())
                .isEqualTo("one");
        for (Fault fault : List.of(Fault.STATUS_403, Fault.STATUS_404, Fault.RESET, Fault.IGNORED_RANGE)) {
            site.proxy.inject(request -> fault);
            Outcome outcome = site.pakfs("ls", url + "s3cret", "--timeout", 1);
            outcome.failed(3, "/a.pak: ");
            assertThat(outcome.err()).doesNotContain("hunter2", "s3cret");
        }
    }

    @Test
    void eachWayOfNotServingHasItsOwnMessage() throws IOException {
        serve(Server.NGINX);
        sample("a.pak").file("G/a.txt", "one").write();
        Files.createFile(paks.resolve("empty.pak"));
        String url = site.copy(paks, "Paks");

        site.pakfs("ls", url + "/b.pak").failed(3, "b.pak: the server has no such file (HTTP 404)");
        site.pakfs("ls", url).failed(3, "a web server cannot list a folder");
        site.pakfs("ls", url + "/empty.pak").failed(3, "the file is empty");
        site.pakfs("ls", site.url("circle", "a.pak")).failed(3, "redirects in a circle");
        site.pakfs("ls", site.url("bare", "Paks/a.pak")).failed(3, "no ETag and no date");
        assertThat(site.pakfs("cat", "G/a.txt", site.url("dated", "Paks/a.pak")).quietly())
                .isEqualTo("one");
        site.proxy.inject(request -> Fault.STATUS_403);
        site.pakfs("ls", url + "/a.pak").failed(3, "access is denied (HTTP 403)", "PAKFS_TOKEN");
        site.proxy.inject(request -> Fault.IGNORED_RANGE);
        site.pakfs("ls", url + "/a.pak").failed(3, "ignores range requests");
        site.proxy.close();
        site.pakfs("ls", url + "/a.pak", "--timeout", 1).failed(3, "no connection can be made");
    }

    @Test
    void soHasEachOnS3() throws IOException {
        serve(Server.MINIO);
        sample("a.pak").file("G/a.txt", "one").write();
        String url = site.copy(paks, "Paks");

        site.pakfs("ls", url + "/b.pak").failed(3, "b.pak: the server has no such file (HTTP 404 NoSuchKey)");
        site.pakfs("ls", site.url("Pa")).failed(3, "nothing lies under this prefix");
        site.pakfs("ls", "s3://absent/game").failed(3, "s3://absent: there is no such bucket");
        String published = site.publish(paks, "1");
        site.proxy.inject(request -> request.path().endsWith(".json") ? Fault.STATUS_403 : Fault.NONE);
        assertThat(site.pakfs("ls", url).lines()).containsExactly("G/a.txt");
        site.pakfs("ls", published).failed(3, "access is denied");
        site.proxy.inject(request -> Fault.NONE);
        Outcome denied = Run.program(site.launcher("AWS_SECRET_ACCESS_KEY=wrong-secret"), "ls", url);
        denied.failed(3, "access is denied (HTTP 403 SignatureDoesNotMatch)", "Check the AWS credentials");
        assertThat(denied.err()).doesNotContain("wrong-secret", LocalServer.ACCESS_KEY);
    }

    @Test
    void httpsNeedsATrustedCertificateAndIsNeverLeft() throws IOException {
        Needs.program("openssl");
        serve(Server.NGINX);
        sample("a.pak").file("G/a.txt", "one").write();
        Run.shell("""
                cd "$1"
                openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1
                "$2/bin/keytool" -importcert -noprompt -file cert -keystore trusted -storepass secret
                """, temp, System.getProperty("java.home")).succeeded();
        int port = LocalServer.freePort();
        String settings = """
                listen 127.0.0.1:%d ssl; ssl_certificate "%s"; ssl_certificate_key "%s";
                location /down/ { return 302 %s; }
                """.formatted(port, temp.resolve("cert"), temp.resolve("key"), site.url("a.pak"));
        List<String> trusting = site.launcher("PAKFS_JAVA_OPTS=-Djavax.net.ssl.trustStorePassword=secret"
                + " -Djavax.net.ssl.trustStore=" + temp.resolve("trusted"));
        String url = "https://127.0.0.1:" + port;

        LocalServer server = LocalServer.nginx(Servers.program("nginx"), temp.resolve("nginx"), paks, settings);
        try (server) {
            site.pakfs("ls", url + "/a.pak").failed(3, "certificate is not trusted");
            assertThat(Run.program(trusting, "cat", "G/a.txt", url + "/a.pak").quietly())
                    .isEqualTo("one");
            Run.program(trusting, "ls", url + "/down/1").failed(3, "redirects away from HTTPS");
        }
        assertThat(site.proxy.drain()).isEmpty();
    }

    @Test
    void theSdkIsSilentAndLoadedForS3Alone() throws IOException {
        serve(Server.MINIO);
        sample("a.pak").file("G/a.txt", "one").write();
        String url = site.copy(paks, "Paks");
        Path loaded = temp.resolve("loaded");
        List<String> pakfs = site.launcher("PAKFS_JAVA_OPTS=-Xlog:class+load:file=" + loaded + "::filecount=0");

        assertThat(Run.program(pakfs, "cat", "G/a.txt", url).quietly()).isEqualTo("one");
        assertThat(loaded).content().contains("awssdk");
        assertThat(temp.resolve("xdg/pakfs/remote")).isNotEmptyDirectory();
        Run.program(pakfs, "cat", "G/a.txt", paks, url, "--offline").quietly();
        assertThat(loaded)
                .content()
                .contains("dev.pakfs.remote.fetch.PieceFetcher")
                .doesNotContain("awssdk");
    }

    private static List<String> authorizations(Proxy proxy) {
        return proxy.drain().stream()
                .map(request -> request.header("Authorization"))
                .toList();
    }

    private String cached() {
        return new String(Run.shell("cat \"$1\"/*", site.cache).succeeded().bytes(), ISO_8859_1);
    }
}
