package dev.pakfs.tests.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.SamplePackage;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefetchTest extends PackageTestBase {
    private static final SamplePackage[] CHAIN = {
        SamplePackage.of("/Game/A", "/Game/B"),
        SamplePackage.of("/Game/B", "/Game/C", "/Game/A"),
        SamplePackage.of("/Game/C"),
        SamplePackage.of("/Game/D")
    };

    @BeforeEach
    void needFuse() {
        Needs.fuse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.utoc", "a.pak"})
    void openingAPackageFetchesItsImportsAndLogsNoneOfThem(String name) throws Exception {
        mount(packages(name, CHAIN), "--fileopen-log", temp.resolve("log"), "--trace", temp.resolve("trace"));

        open("/Game/A");
        Run.waitUntil(() -> count("prefetchedFiles") == 2 && count("cacheUsed") == 2 * 8192);
        // Naming a package for the trace reads a header too.
        Run.waitUntil(() -> Files.size(temp.resolve("trace")) > 0);
        long reads = count("storageReads");
        open("/Game/C");

        assertThat(count("storageReads")).isEqualTo(reads);
        assertThat(count("prefetchedFilesUsed")).isEqualTo(1);
        assertThat(Run.pakfs("status", mnt).quietly()).containsPattern("prefetch .* in 2 files; used .* in 1");
        unmount();
        assertThat(temp.resolve("log"))
                .hasContent("\"../../../G/Content/A.uasset\" 1\n\"../../../G/Content/C.uasset\" 2");
        assertThat(Files.readString(temp.resolve("trace")))
                .contains("\"package\":\"/Game/C\"")
                .doesNotContain("/Game/B");
    }

    @Test
    void aRecordedRunIsPreloadedBeforeAnythingIsOpened() throws Exception {
        Path log = Files.writeString(temp.resolve("log"), "\"/Game/D\" 1\n\"../../../G/Content/A.uasset\" 2\n");
        mount(zen("a.utoc", CHAIN), "--preload", log, "--fileopen-log", log, "--prefetch", "off");

        Run.waitUntil(() -> count("cacheUsed") == 2 * 8192);
        open("/Game/A");

        assertThat(status().toString())
                .contains("\"prefetchedFiles\":2,", "\"prefetchedFilesUsed\":1,", "\"storageReads\":2,");
        unmount();
        assertThat(Files.readAllLines(log)).hasSize(1);
    }

    @Test
    void itBacksOffWhileUnusedAndGoesOnWhenUsed() throws Exception {
        List<String> leaves =
                IntStream.range(0, 500).mapToObj(i -> "/Game/Leaf" + i).toList();
        List<SamplePackage> all =
                new ArrayList<>(leaves.stream().map(SamplePackage::of).toList());
        all.add(SamplePackage.of("/Game/Map", leaves.toArray(String[]::new)));
        mount(zen("a.utoc", all.toArray(SamplePackage[]::new)), "--cache-size", "4M", "--prefetch", "on");

        open("/Game/Map");
        Run.waitUntil(() -> count("prefetchedFiles") >= 60);
        Thread.sleep(300);
        long stoppedAt = count("prefetchedFiles");
        assertThat(stoppedAt).isLessThan(90);

        for (String leaf : leaves.subList(0, 40)) {
            open(leaf);
        }
        Run.waitUntil(() -> count("prefetchedFiles") > stoppedAt + 30);
        assertThat(count("prefetchedFilesUsed")).isEqualTo(40);
    }

    private void open(String name) throws IOException {
        assertThat(Files.readAllBytes(mnt.resolve(SamplePackage.path(name)))).isNotEmpty();
    }

    private long count(String field) {
        return status().get(field).getAsLong();
    }
}
