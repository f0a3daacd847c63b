package dev.pakfs.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.bench.net.Fault;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.ServerTestBase;
import dev.pakfs.tests.support.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Listing, removing, collecting and downloading published builds. Whatever is deleted, the other builds still verify. */
class StoreLifeTest extends ServerTestBase {
    private static final int OWN = 300_000;

    private Path share;

    @BeforeEach
    void nameShare() {
        share = temp.resolve("share");
    }

    @Test
    void aCollectionBesideAPublishShrinksTheStoreAndBreaksNoBuild() throws Exception {
        serve(Site.Server.MINIO);
        for (int number = 1; number <= 3; number++) {
            site.publish(build(number), String.valueOf(number));
        }
        store("remove", site.url("2"));
        // The fourth build reuses the pieces of the removed one, and is held once it has sent its own.
        Path fourth = build(4, 2);
        var held = new CompletableFuture<Void>();
        var released = new CompletableFuture<Void>();
        site.proxy.inject(request -> {
            if (request.method().equals("PUT") && request.path().contains("/tables/") && held.complete(null)) {
                released.join();
            }
            return Fault.NONE;
        });
        var publishing = new FutureTask<>(() -> site.tryToPublish(fourth, "4"));
        new Thread(publishing).start();
        held.get();

        JsonObject collected = store("collect", site.url(""));
        released.complete(null);

        assertThat(collected.get("freed").getAsLong()).isBetween((long) OWN, OWN + 10_000L);
        assertThat(collected.get("publishing").getAsBoolean()).isTrue();
        // Its own pack was spared, so that and what was collected were each sent once.
        assertThat(publishing.get().json().getAsJsonObject().get("sent").getAsLong())
                .isBetween(2L * OWN, 2L * OWN + 10_000);
        assertThat(store("collect", site.url("")).get("builds").getAsInt()).isEqualTo(3);
        for (String name : List.of("1", "3", "4")) {
            Run.pakfs("verify", site.url(name), "--disk-cache-size", 0).quietly();
        }
    }

    @Test
    void listingGivesWhatEachBuildCostsAndADryRunChangesNothing() throws IOException {
        publish(build(1), "1");
        publish(build(2), "2");

        JsonObject first = store("list", share).getAsJsonArray("builds").get(0).getAsJsonObject();
        assertThat(first.get("url").getAsString()).isEqualTo(share.resolve("1").toString());
        assertThat(first.get("size").getAsLong()).isEqualTo(Files.size(build(1).resolve("a.pak")));
        assertThat(first.get("exclusive").getAsLong()).isBetween((long) OWN, OWN + 2000L);

        store("remove", share.resolve("2"));
        long before = size();
        long promised = store("collect", share, "--dry-run").get("freed").getAsLong();
        assertThat(size()).isEqualTo(before);
        store("collect", share.resolve("pakfs-store"));
        assertThat(before - size()).isEqualTo(promised).isGreaterThan(OWN);
        assertThat(share.toFile().list()).containsOnly("1", "pakfs-store");
        Run.pakfs("verify", share.resolve("1")).quietly();
    }

    @Test
    void repackingFreesPiecesThatShareAPackWithUsedOnes() throws IOException {
        publish(build(1), "1");
        publish(build(2), "2");
        store("remove", share.resolve("1"));

        assertThat(store("collect", share).get("unusedInPacks").getAsLong()).isGreaterThan(OWN);
        assertThat(store("collect", share, "--repack").get("freed").getAsLong()).isGreaterThan(OWN);

        assertThat(size()).isLessThan(2 * OWN + 10_000);
        Run.pakfs("verify", share.resolve("2")).quietly();
    }

    @Test
    void buildsElsewhereCopiedOrFromBeforeTheRecordsKeepTheirPieces() throws IOException {
        Path store = share.resolve("stores/all");
        publish(build(1), "far/old/1", "--store", store);
        try (Stream<Path> records = Files.list(store.resolve("builds"))) {
            records.forEach(file -> file.toFile().delete());
        }
        publish(build(2), "away/main/2", "--store", store);
        publish(build(3), "away/main/3", "--store", store);
        Files.move(share.resolve("away/main/3"), share.resolve("away/main/renamed"));

        JsonObject collected = store("collect", store);

        assertThat(collected.get("freed").getAsLong()).isZero();
        assertThat(collected.get("unrecordedTables").getAsInt()).isOne();
        for (String name : List.of("far/old/1", "away/main/2", "away/main/renamed")) {
            Run.pakfs("verify", share.resolve(name)).quietly();
        }
        assertThat(store("collect", share, "--unrecorded").get("freed").getAsLong())
                .isZero();
        assertThat(store("collect", store, "--unrecorded").get("freed").getAsLong())
                .isPositive();
    }

    @Test
    void aCommitInProgressKeepsItsTableUntilItsLeaseExpires() throws IOException {
        publish(build(1), "1");
        String table = share.resolve("pakfs-store/tables").toFile().list()[0];
        store("remove", share.resolve("1"));
        Path lease = Files.writeString(share.resolve("pakfs-store/leases/commit-" + table + "-1"), "pakfs-lease 1\n");

        assertThat(store("collect", share).get("freed").getAsLong()).isZero();
        Files.setLastModifiedTime(lease, FileTime.from(Instant.now().minusSeconds(200)));
        store("collect", share);
        assertThat(size()).isZero();
    }

    @Test
    void aPublishWaitsForARunningCollection() throws Exception {
        Path leases = Files.createDirectories(share.resolve("pakfs-store/leases"));
        Path lease = Files.writeString(leases.resolve("collect-1"), "pakfs-lease 1\n");
        var publishing = new FutureTask<>(() -> publish(build(1), "1"));
        new Thread(publishing).start();

        Run.waitUntil(() -> Arrays.toString(leases.toFile().list()).contains("commit-"));
        assertThatThrownBy(() -> publishing.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        Files.delete(lease);

        assertThat(publishing.get()).contains("Published");
    }

    @Test
    void aDamagedManifestOrTableStopsACollection() throws IOException {
        publish(build(1), "1");
        Path table = share.resolve("pakfs-store/tables").toFile().listFiles()[0].toPath();
        ContainerEdits.flip(table, 10);
        Run.pakfs("store", "collect", share).failed(3, table.toString(), "does not match its hash");

        ContainerEdits.flip(share.resolve("1/pakfs-build.json"), 60);
        Run.pakfs("store", "collect", share).failed(3, "pakfs-build.json", "pakfs store remove");
        assertThat(size()).isGreaterThan(2 * OWN);
        store("remove", share.resolve("1"));
        Run.pakfs("store", "remove", share.resolve("1")).failed(3, "no build is published there");
    }

    @Test
    void publishingOtherContentOverANameSaysSo() throws IOException {
        assertThat(publish(build(1), "latest")).doesNotContain("replaces");
        assertThat(publish(build(1), "latest")).doesNotContain("replaces");
        assertThat(publish(build(2), "latest")).contains("replaces another build");
    }

    @Test
    void aDownloadEqualsWhatWasPublishedOrLeavesNothing() throws IOException {
        Path staged = build(1);
        Files.setPosixFilePermissions(
                Files.writeString(staged.resolve("Game.sh"), "run"), PosixFilePermissions.fromString("rwxr-x---"));
        Files.createSymbolicLink(
                Files.createDirectories(staged.resolve("a/b")).resolve("link"), Path.of("../../Game.sh"));
        Files.createDirectory(staged.resolve("empty"));
        publish(staged, "1");
        Path copies = temp.resolve("copies");

        Run.pakfs("download", share.resolve("1"), copies.resolve("1")).quietly();

        Run.shell(
                        "diff -r --no-dereference \"$1\" \"$2\" && test $(stat -c %a \"$2/Game.sh\") = 750",
                        staged, copies.resolve("1"))
                .quietly();
        Run.pakfs("download", share.resolve("1"), copies.resolve("1")).failed(5, "no empty folder");
        for (Path pack : Stream.of(share.resolve("pakfs-store/packs").toFile().listFiles())
                .map(pack -> pack.toPath())
                .toList()) {
            ContainerEdits.flip(pack, 100);
        }
        Run.pakfs("download", share.resolve("1"), copies.resolve("2")).failed(3, "does not match its hash");
        assertThat(copies.toFile().list()).containsExactly("1");
    }

    /** A file that all builds share, and one of its own for each number. */
    private Path build(int... numbers) {
        Path folder = temp.resolve("build" + numbers[0]);
        Sample pak = Sample.at(folder, "a.pak").file("shared", Sample.noise(OWN, 0));
        Arrays.stream(numbers).forEach(number -> pak.file("own" + number, Sample.noise(OWN, number)));
        pak.write();
        return folder;
    }

    private String publish(Path build, String name, Object... more) {
        return Run.pakfs("publish", build, share.resolve(name), List.of(more)).quietly();
    }

    private static JsonObject store(Object... arguments) {
        JsonElement said =
                Run.pakfs("store", List.of(arguments), "--json").succeeded().json();
        return (said.isJsonArray() ? said.getAsJsonArray().get(0) : said).getAsJsonObject();
    }

    private long size() throws IOException {
        try (Stream<Path> files = Files.walk(share)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
