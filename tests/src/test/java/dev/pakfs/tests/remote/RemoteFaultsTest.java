package dev.pakfs.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.bench.net.Fault;
import dev.pakfs.bench.net.Proxy;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.ServerTestBase;
import dev.pakfs.tests.support.Site.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A failing network gives the right bytes or an error. The files are stored as they are, so no codec would notice. */
class RemoteFaultsTest extends ServerTestBase {
    private static final byte[] FILM = Sample.noise(1_500_000, 1);
    private static final List<Fault> PASSING = List.of(
            Fault.RESET,
            Fault.RESET_IN_BODY,
            Fault.SHORT_BODY,
            Fault.STATUS_429,
            Fault.STATUS_500,
            Fault.STATUS_503,
            Fault.SILENCE,
            Fault.STALL,
            Fault.DRIP);

    @ParameterizedTest
    @CsvSource({"NGINX, false", "NGINX, true", "MINIO, false", "MINIO, true"})
    void whatPassesIsTriedAgain(Server server, boolean published) throws IOException {
        String url = film(server, published);
        for (Fault fault : PASSING) {
            // Waiting for a time-out is the same for both kinds of build.
            if (published || PASSING.indexOf(fault) < PASSING.indexOf(Fault.SILENCE)) {
                survives(url, fault);
            }
        }
        if (published) {
            survives(url, Fault.FLIPPED_BIT);
        }
        if (server == Server.NGINX) {
            survives(url, Fault.SHIFTED_RANGE);
        }
    }

    private void survives(String url, Fault fault) {
        var injected = new AtomicBoolean();
        site.proxy.inject(request -> isLarge(request) && !injected.getAndSet(true) ? fault : Fault.NONE);
        boolean waits = PASSING.indexOf(fault) >= PASSING.indexOf(Fault.SILENCE);

        Outcome outcome = cat(url, waits ? 4 : 30);

        assertThat(outcome.succeeded().bytes()).as("after %s", fault).isEqualTo(FILM);
        assertThat(injected).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "NGINX, SILENCE, does not answer in time",
        "NGINX, RESET, the connection fails",
        "NGINX, STATUS_429, failing or busy (HTTP 429)",
        "NGINX, STATUS_404, has no such file",
        "NGINX, SHIFTED_RANGE, another range",
        "NGINX, IGNORED_RANGE, ignores range requests",
        "NGINX, FLIPPED_BIT, does not match its hash",
        "MINIO, STATUS_503, failing or busy (HTTP 503)",
        "MINIO, STATUS_403, access is denied",
        "MINIO, SHORT_BODY, cut short"
    })
    void whatLastsEndsInAnErrorAfterRightBytesOnly(Server server, Fault fault, String words) throws IOException {
        String url = film(server, true);
        site.proxy.inject(request -> isLarge(request) ? fault : Fault.NONE);

        Outcome outcome = cat(url, 2);

        outcome.failed(3, words);
        assertThat(outcome.bytes()).isEqualTo(Arrays.copyOf(FILM, outcome.bytes().length));
    }

    @ParameterizedTest
    @EnumSource(names = {"RESET", "STATUS_503", "SHORT_BODY"})
    void anUploadGoesOnThroughFaults(Fault fault) throws IOException {
        serve(Server.MINIO);
        Path pak = sample("a.pak").file("G/film", FILM).write();
        site.publish(sample("b.pak").file("G/b", "earlier").write(), "0");
        var requests = new AtomicInteger();
        site.proxy.inject(request -> requests.incrementAndGet() % 2 == 1 ? fault : Fault.NONE);

        String url = site.publish(pak, "1");

        site.proxy.inject(request -> Fault.NONE);
        assertThat(cat(url, 30).bytes()).isEqualTo(FILM);
    }

    private String film(Server server, boolean published) throws IOException {
        serve(server);
        sample("a.pak").file("G/film", FILM).write();
        return published ? site.publish(paks, "1") : site.copy(paks, "1") + "/a.pak";
    }

    private Outcome cat(String url, int timeout) {
        return Run.pakfs("cat", "G/film", url, "--disk-cache-size", 0, "--timeout", timeout);
    }

    private static boolean isLarge(Proxy.Exchange request) {
        String[] range = request.header("Range").split("[=-]", -1);
        return range.length == 3 && Long.parseLong(range[2]) - Long.parseLong(range[1]) > 200_000;
    }
}
