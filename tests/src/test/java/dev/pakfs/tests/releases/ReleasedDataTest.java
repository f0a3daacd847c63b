package dev.pakfs.tests.releases;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What users stored with release 0.1.0 opens whole. Every sample comes from the same small game. */
class ReleasedDataTest extends ReleaseTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"builds/Staged", "builds/Locked", "stored/www/1.0"})
    void containersAndPublishedBuildsGiveEveryFile(String source) throws IOException {
        assertHoldsTheGame(temp.resolve(source), keys());
    }

    @Test
    void aPublishedBuildKeepsItsLooseFilesAndModes() {
        Needs.fuse();
        Run.program(
                        List.of(Run.LAUNCHER, "run", stored.resolve("www/1.0"), "--disk-cache-size", 0, "--"),
                        List.of("sh", "-ec", "./Game.sh; diff -r . \"$0\"", builds.resolve("Staged")))
                .quietly();
    }

    @Test
    void publishingIntoAnOldStoreReusesItsPieces() {
        JsonObject published =
                json("publish", builds.resolve("Staged"), stored.resolve("www/1.1"), "--disk-cache-size", 0);
        assertThat(published.get("pieces").getAsInt()).isPositive();
        assertThat(published.get("newPieces").getAsInt()).isZero();
    }

    @Test
    void theDiskCacheServesItsBuildsOffline() throws IOException {
        List<String> urls = Files.readAllLines(stored.resolve("cached-urls.txt"));
        List<Object> offline = List.of("--offline", "--cache-dir", stored.resolve("cache"));
        assertHoldsTheGame(urls.get(0), offline);
        assertThat(Run.pakfs("cat", "G/Config/Game.ini", urls.get(1), offline).quietly())
                .isEqualTo("[Game]\nMod=A\n");
        assertThat(stored.resolve("cache/limit")).hasContent(String.valueOf(64 << 20));
    }

    @ParameterizedTest
    @CsvSource({"Staged, false", "Locked, true"})
    void theBlockStoreHasEveryBlock(String build, boolean encrypted) throws IOException {
        Path output = temp.resolve("packed/G.utoc");
        JsonObject packed = json(
                List.of("pack", builds.resolve(build), keys(), "-o", output, "--codec", "zstd"),
                List.of("--store", stored.resolve("blocks"), encrypted ? List.of("--encrypt") : List.of()));
        assertThat(packed.get("blocksFromStore").getAsInt()).isEqualTo(8);
        assertThat(packed.get("blocksCompressed").getAsInt()).isZero();
        assertHoldsTheGame(output, keys());
    }

    @ParameterizedTest
    @CsvSource({"plain.snapshot, Staged/G/Content/Paks", "locked.snapshot, Locked"})
    void aSnapshotStandsInForItsBuild(String name, String build) {
        Path snapshot = stored.resolve(name);
        Path old = builds.resolve(build);
        Path next = builds.resolve("Next/G/Content/Paks");
        List<Object> options = List.of(keys(), "--no-store");
        assertThat(json("diff", snapshot, old, options).getAsJsonArray("files")).isEmpty();
        Run.pakfs("extract", next, "-o", temp.resolve("next")).succeeded();
        Run.pakfs("patch", snapshot, temp.resolve("next"), "-o", temp.resolve("fromSnapshot"), options)
                .succeeded();
        Run.pakfs("patch", old, temp.resolve("next"), "-o", temp.resolve("fromBuild"), options)
                .succeeded();
        Run.program("diff", "-r", temp.resolve("fromSnapshot"), temp.resolve("fromBuild"))
                .quietly();
    }

    @ParameterizedTest
    @ValueSource(strings = {"trace.jsonl", "open.log"})
    void theLogsOfAMountKeepTheirOrder(String log) {
        Path order = temp.resolve("order.log");
        Run.pakfs("report", stored.resolve(log), paks, "--order", order).succeeded();
        assertThat(order).hasSameTextualContentAs(stored.resolve("open.log"));
    }

    @Test
    void theTraceOfARunKeepsItsCandidatesAndMissingFiles() {
        JsonObject report = json("report", stored.resolve("run-trace.jsonl"), builds.resolve("Staged"));
        assertThat(field(report.get("packages"), "use")).hasSize(4).containsOnly("candidate");
        assertThat(field(report.get("missing"), "name")).contains("G/Content/Movies/Outro.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void aWritableLayerKeepsItsWritesDeletionsAndRenames(String backend) {
        Needs.fuse();
        Outcome run = Run.program(
                List.of(Run.LAUNCHER, "run", builds.resolve("Staged"), "--backend", backend),
                List.of("--writes", stored.resolve("writes"), "--", "sh", "-ec"),
                "ls -A . G; readlink G/Saved/Latest.sav; cat G/Saved/Latest.sav G/Content/Movies/* G/Bonus/*");
        assertThat(run.quietly()).isEqualTo("""
                .:
                G
                Game.sh

                G:
                Bonus
                Content
                Saved
                Slot1.sav
                level 3
                intro
                played
                notes
                """);
    }

    private List<Object> keys() {
        return List.of("--keys", builds.resolve("key.txt"));
    }

    private static JsonObject json(Object... arguments) {
        return Run.pakfs(List.of(arguments), "--json").succeeded().json().getAsJsonObject();
    }

    /** The hashes were taken of the loose files, before they were packed. */
    private void assertHoldsTheGame(Object source, List<Object> options) throws IOException {
        Path files = Files.createTempDirectory(temp, "extracted");
        Run.pakfs("extract", source, options, "-o", files, "--verify").succeeded();
        assertThat(Run.shell("cd \"$1\"; find G -type f -exec sha256sum {} +", files)
                        .lines())
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(builds.resolve("files.sha256")));
    }
}
