package dev.pakfs.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.pakfs.bench.net.Fault;
import dev.pakfs.bench.net.Proxy;
import dev.pakfs.bench.net.SimulatedLink;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.containers.EngineFilesTest;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.ServerTestBase;
import dev.pakfs.tests.support.Site.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Remote builds through real mounts, which all lie in one folder. Whatever happens, they end with {@code umount -f}. */
class RemoteMountTest extends ServerTestBase {
    private static final String MANIFEST = """
            cd "$1"; find . -type f -printf '%s %P\\n' | while read -r size path; do
              hash=$(sha256sum <"$path"); echo "${hash%% *}  $size  $path"
            done""";

    private Path mnt;

    @BeforeEach
    void checkFuse() {
        mnt = temp.resolve("mounts/0");
        Needs.fuse();
    }

    @AfterEach
    void forceUnmount() {
        Run.shell(
                "grep -o \" $1/[0-9]* \" /proc/self/mountinfo | while read -r folder; do"
                        + " umount -f \"$folder\" || fusermount3 -uz \"$folder\"; done",
                mnt.getParent());
    }

    /** Each container is verified; one in sixteen, or with {@code --all} each, is mounted too. */
    @ParameterizedTest
    @EnumSource
    void theEnginesContainersMatchTheirManifests(Server server) throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures");
        serve(server);
        String url = site.copy(fixtures, "fixtures");
        List<Path> manifests;
        try (Stream<Path> files = Files.walk(fixtures)) {
            manifests = files.filter(file -> file.toString().endsWith(".sha256"))
                    .sorted()
                    .toList();
        }
        assertThat(manifests).isNotEmpty();
        for (Path manifest : manifests) {
            String container =
                    url + "/" + fixtures.relativize(manifest).toString().replace(".sha256", "");
            if (Needs.all() || manifests.indexOf(manifest) % 16 == (server == Server.NGINX ? 0 : 8)) {
                mount(container, EngineFilesTest.KEYS);
                assertThat(Run.shell(MANIFEST, mnt).lines())
                        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(manifest));
                unmount();
            }
            assertThat(site.pakfs("verify", container, EngineFilesTest.KEYS).quietly())
                    .contains(": ok")
                    .doesNotContain("no hash");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPublishedBuildGivesBackItsFilesAndRuns(Server server) throws IOException {
        serve(server);
        Path staged = temp.resolve("Staged");
        paks = staged.resolve("G/Content/Paks");
        filled(sample("a.utoc"), ServerTestBase::content).after(3_000_000).write();
        sample("a.pak").file("G/Config/Game.ini", "ini").write();
        Files.write(staged.resolve("G/Engine.so"), Sample.noise(900_000, 1));
        Run.shell("""
                cd "$1"; mkdir Empty; touch 'nothing ü'; ln -s G/Engine.so link
                printf '#!/bin/sh\\necho started\\n' >Game.sh; chmod 755 Game.sh
                """, staged).quietly();
        String url = site.publish(staged, "1");
        String links = "cd \"$1\"; find . -printf '%p %y %l\\n' -type f -perm -100 -print | sort";

        mount(url, "--view", "build");

        assertThat(Run.shell(MANIFEST, mnt).lines())
                .containsExactlyInAnyOrderElementsOf(Run.shell(MANIFEST, staged).lines());
        assertThat(Run.shell(links, mnt).lines())
                .isEqualTo(Run.shell(links, staged).lines());
        unmount();
        assertThat(Run.program(site.launcher(), "run", url, "--offline", "--", "./Game.sh")
                        .lines())
                .containsExactly("started");
    }

    @ParameterizedTest
    @EnumSource
    void anOutageGivesEioAndTheMountRecovers(Server server) throws IOException {
        String url = published(server);
        mount(url, "--timeout", 2);
        assertThat(read(mnt, 1)).isEqualTo(content(1));

        site.proxy.inject(request -> Fault.STATUS_503);
        assertThatIOException().isThrownBy(() -> read(mnt, 30)).withMessageContaining("Input/output error");
        assertThat(read(mnt, 1)).isEqualTo(content(1));
        assertThat(Run.pakfs("status", mnt).out())
                .contains("HTTP 503")
                .containsPattern("network .* in \\d+ requests; [1-9]\\d* repeated, [1-9]\\d* failed");

        site.proxy.inject(request -> Fault.NONE);
        assertThat(read(mnt, 30)).isEqualTo(content(30));
    }

    @ParameterizedTest
    @CsvSource({"NGINX, IGNORED_CONDITION", "NGINX, NONE", "MINIO, NONE"})
    void aContainerThatIsReplacedGivesAnErrorAndNoMixture(Server server, Fault fault) throws IOException {
        serve(server);
        Path pak = filled(sample("a.pak"), ServerTestBase::content).write();
        mount(site.copy(paks, "Paks") + "/a.pak");
        assertThat(read(mnt, 1)).isEqualTo(content(1));

        filled(sample("a.pak"), file -> content(file + FILES)).write();
        Run.program("touch", "-d", "tomorrow", pak).quietly();
        site.copy(paks, "Paks");
        site.proxy.inject(request -> fault);

        assertThatIOException().isThrownBy(() -> read(mnt, 35));
        assertThat(Run.pakfs("status", mnt).out()).contains("was replaced after it was opened");
    }

    @Test
    void aPublishedBuildStaysWhatItWasWhenItsNameGoesToAnother() throws IOException {
        mount(published(Server.NGINX));
        filled(sample("a.utoc"), file -> content(file + FILES)).write();

        site.publish(paks, "1");

        readAll(mnt, 0);
    }

    @Test
    void aRecordedRunIsFetchedInAFewRequestsAndThenWorksOffline() throws Exception {
        String url = published(Server.NGINX);
        List<Integer> run = IntStream.range(0, 20).map(i -> i * 7 % 20).boxed().toList();
        long bytes = run.stream().mapToLong(file -> content(file).length).sum();
        Path log = Files.write(
                temp.resolve("open.log"), run.stream().map(ServerTestBase::path).toList());

        mount(url, "--preload", log);
        Run.waitUntil(() ->
                site.proxy.seen().stream().mapToLong(Proxy.Exchange::received).sum() > bytes);
        for (int file : run) {
            assertThat(read(mnt, file)).isEqualTo(content(file));
        }
        unmount();

        assertThat(site.proxy.seen()).hasSizeLessThan(15);
        assertThat(site.proxy.seen())
                .as("the run's files lie side by side, so one request brings them all")
                .anyMatch(request -> request.received() > bytes);
        assertThat(site.received()).as("with what is read ahead").isLessThan(2 * bytes);
        mount(url, "--offline");
        assertThat(read(mnt, 10)).isEqualTo(content(10));
        assertThatIOException().isThrownBy(() -> read(mnt, 50));
        assertThat(site.proxy.seen()).isEmpty();
    }

    @Test
    void beingKilledWhileFillingTheCacheLeavesNothingWrong() throws Exception {
        serve(Server.NGINX);
        filled(sample("a.pak"), ServerTestBase::content).write();
        String url = site.copy(paks, "Paks") + "/a.pak";
        site.proxy.behind(new SimulatedLink(1, 100));
        for (int round = 0; round < 3; round++) {
            long daemon = mount(url);
            site.proxy.drain();
            Process reader = new ProcessBuilder(Run.words("timeout", 60, "grep", "-rc", "x", mnt))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Run.waitUntil(() -> !reader.isAlive()
                    || site.proxy.seen().stream()
                                    .mapToLong(Proxy.Exchange::received)
                                    .sum()
                            > 1_000_000);
            Run.program("kill", "-9", daemon).quietly();
            reader.waitFor();
            forceUnmount();
        }
        site.proxy.drain();

        mount(url);

        readAll(mnt, 0);
        assertThat(site.received()).as("what was not cached").isLessThan(5_500_000);
    }

    /** They share a cache that is smaller than the build, and one request in eight fails. */
    @Test
    void sixteenMountsReadOneStoreAtOnce() throws Exception {
        String url = published(Server.NGINX);
        var random = new Random(1);
        List<Fault> faults =
                List.of(Fault.RESET, Fault.RESET_IN_BODY, Fault.SHORT_BODY, Fault.STATUS_429, Fault.STATUS_503);
        site.proxy.inject(request -> random.nextInt(8) == 0 ? faults.get(random.nextInt(faults.size())) : Fault.NONE);
        List<Callable<Object>> mounts = new ArrayList<>();
        List<Callable<Object>> readers = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            Path folder = Files.createDirectories(mnt.resolveSibling(String.valueOf(i)));
            int first = 4 * i;
            mounts.add(() -> Run.program(site.launcher(), "mount", url, folder, "--disk-cache-size", "4M")
                    .quietly());
            readers.add(() -> {
                readAll(folder, first);
                return folder;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(16);
        try {
            for (List<Callable<Object>> step : List.of(mounts, readers)) {
                for (Future<Object> each : threads.invokeAll(step)) {
                    each.get();
                }
            }
        } finally {
            threads.shutdown();
        }
    }

    private String published(Server server) throws IOException {
        serve(server);
        filled(sample("a.utoc"), ServerTestBase::content).write();
        return site.publish(paks, "1");
    }

    /** Gives the daemon's process id. */
    private long mount(Object... arguments) throws IOException {
        Files.createDirectories(mnt);
        Outcome outcome = Run.program(site.launcher(), "mount", List.of(arguments), mnt, "--json");
        outcome.quietly();
        return outcome.json().getAsJsonObject().get("pid").getAsLong();
    }

    private void unmount() {
        Run.pakfs("unmount", mnt).quietly();
    }

    private static byte[] read(Path mount, int file) throws IOException {
        return Files.readAllBytes(mount.resolve(path(file)));
    }

    private static void readAll(Path mount, int first) throws IOException {
        for (int i = 0; i < FILES; i++) {
            assertThat(read(mount, (first + i) % FILES)).isEqualTo(content((first + i) % FILES));
        }
    }
}
