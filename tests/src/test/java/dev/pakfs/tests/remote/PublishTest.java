package dev.pakfs.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.bench.net.Fault;
import dev.pakfs.bench.net.Proxy;
import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.ServerTestBase;
import dev.pakfs.tests.support.Site.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishTest extends ServerTestBase {
    @ParameterizedTest
    @CsvSource({"NGINX, a.utoc", "MINIO, a.pak"})
    void theNextBuildCostsOnlyWhatChanged(Server server, String name) throws IOException {
        serve(server);
        filled(sample(name), ServerTestBase::content).write();
        site.pakfs("verify", site.publish(paks, "1")).quietly();
        assertThat(site.received()).isGreaterThan(6_000_000);
        // Its size changes, so all that follows it moves.
        filled(sample(name), file -> file == 1 ? Sample.noise(33_333, 0) : content(file))
                .write();

        JsonObject said = site.tryToPublish(paks, "2").json().getAsJsonObject();

        assertThat(said.get("sent").getAsLong()).isBetween(33_333L, 60_000L);
        assertThat(site.proxy.drain().stream().mapToLong(Proxy.Exchange::sent).sum())
                .isLessThan(70_000);
        site.pakfs("verify", site.url("2")).quietly();
        assertThat(site.received()).isBetween(33_333L, 70_000L);
        assertThat(site.pakfs("cat", path(1), site.url("2")).bytes()).isEqualTo(Sample.noise(33_333, 0));
        assertThat(site.pakfs("cat", path(1), site.url("1")).bytes()).isEqualTo(content(1));
    }

    @Test
    void theSameContentUnderAnotherCodecOrKeyIsNotMistakenForIt() throws IOException {
        serve(Server.NGINX);
        byte[] text = Sample.prose(200_000, 1);
        List<Object> keys = List.of("--key", Sample.hex(1), "--key", Sample.hex(2));
        List<Sample> builds = List.of(
                sample("a.utoc").codec(Codec.ZLIB),
                sample("a.utoc").codec(Codec.ZSTD).encrypted(1),
                sample("a.utoc").codec(Codec.ZSTD).encrypted(2));
        for (Sample build : builds) {
            build.file(path(1), text).write();

            assertThat(site.pakfs("cat", path(1), site.publish(paks, "latest"), keys)
                            .bytes())
                    .isEqualTo(text);
        }
    }

    @Test
    void aPakWithoutItsKeyIsPublishedAllTheSame() throws IOException {
        serve(Server.NGINX);
        filled(sample("a.pak"), ServerTestBase::content).encrypted(1).write();

        assertThat(site.tryToPublish(paks, "1").succeeded().err()).contains("--key", "not cut at its entries");

        site.pakfs("verify", site.url("1"), "--key", Sample.hex(1)).quietly();
    }

    @Test
    void aBuildIsNotSeenUntilItsManifestIsThere() throws IOException {
        serve(Server.MINIO);
        sample("a.pak").file("G/a.txt", "one").write();
        site.publish(paks, "latest");
        filled(sample("a.pak"), ServerTestBase::content).file("G/a.txt", "two").write();
        for (String refused : List.of("/packs/", "/tables/", "pakfs-build.json")) {
            site.proxy.inject(request ->
                    request.method().equals("PUT") && request.path().contains(refused) ? Fault.STATUS_403 : Fault.NONE);

            site.tryToPublish(paks, "latest").failed(5, "cannot be written", "access is denied");
            site.tryToPublish(paks, "new").failed(5, "cannot be written");

            assertThat(site.pakfs("cat", "G/a.txt", site.url("latest")).quietly())
                    .isEqualTo("one");
            site.pakfs("ls", site.url("new")).failed(3, "nothing lies under this prefix");
        }
        site.proxy.inject(request -> Fault.NONE);

        assertThat(site.tryToPublish(paks, "latest")
                        .json()
                        .getAsJsonObject()
                        .get("newPieces")
                        .getAsInt())
                .isZero();
        assertThat(site.pakfs("cat", "G/a.txt", site.url("latest")).quietly()).isEqualTo("two");
        site.pakfs("ls", site.url("")).failed(2, "published builds lie below it", "/latest");
    }

    @Test
    void aDamagedStoreGivesErrorsAndIsMendedByPublishingAgain() throws IOException {
        filled(sample("a.pak"), ServerTestBase::content).write();
        Path build = temp.resolve("share/1");
        Run.pakfs("publish", paks, build).quietly();
        Path pack;
        try (Stream<Path> packs = Files.list(temp.resolve("share/pakfs-store/packs"))) {
            pack = packs.filter(file -> !file.toString().endsWith(".index"))
                    .findAny()
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(pack);
        bytes[1000] ^= 1;
        Files.write(pack, bytes);

        Run.pakfs("cat", path(0), build).failed(3, pack.toString(), "does not match its hash", "Delete it");
        assertThat(Run.pakfs("cat", path(1), build).bytes()).isEqualTo(content(1));

        Files.delete(pack);
        Run.pakfs("publish", paks, build).quietly();
        Run.pakfs("verify", build).quietly();
    }

    @Test
    void branchesShareAStoreAndSourcesAreLaidTogether() throws IOException {
        filled(sample("a.pak"), ServerTestBase::content).write();
        Path mod = Sample.at(temp, "mod_P.pak").file(path(1), "mod").write();
        List<Object> store = List.of("--store", temp.resolve("share/all"), "--json");
        Run.pakfs("publish", paks, temp.resolve("share/main/1"), store).quietly();

        Outcome second = Run.pakfs("publish", paks, mod, temp.resolve("share/release/qa/1"), store);

        assertThat(second.json().getAsJsonObject().get("sent").getAsLong()).isLessThan(10_000);
        Path moved = Files.move(temp.resolve("share"), temp.resolve("elsewhere"));
        assertThat(Run.pakfs("cat", path(1), moved.resolve("release/qa/1")).quietly())
                .isEqualTo("mod");
        assertThat(Run.pakfs("cat", path(2), moved.resolve("release/qa/1")).bytes())
                .isEqualTo(content(2));
    }

    @Test
    void linksStayLinksAndOneThatLeadsOutIsNoted() throws IOException {
        Path outside = Sample.at(temp, "mod.pak").file("G/b.txt", "mod").write();
        Files.move(sample("a.pak").file("G/a.txt", "one").write(), paks.resolve("stored"));
        Files.createSymbolicLink(paks.resolve("a.pak"), Path.of("stored"));
        Files.createSymbolicLink(paks.resolve("mod.pak"), outside);
        Path build = temp.resolve("share/1");

        assertThat(Run.pakfs("publish", paks, build).succeeded().err())
                .hasLineCount(1)
                .contains("mod.pak: this link leads out");

        Run.pakfs("ls", build).failed(3, "mod.pak", "leads out of the build");
        assertThat(Run.pakfs("cat", "G/a.txt", build, "--skip-unreadable").out())
                .isEqualTo("one");
    }

    @Test
    void packTakesFromABucketWhatAnotherMachineCompressed() throws IOException {
        serve(Server.MINIO);
        Path loose = Files.createDirectories(temp.resolve("loose/G"));
        Files.write(loose.resolve("a.bin"), Sample.prose(3_000_000, 1));
        List<Object> options = List.of(loose.getParent(), "--codec", "zlib", "--store", site.url("blocks"));
        Run.pakfs("pack", options, "-o", temp.resolve("first.pak")).quietly();
        assertThat(site.proxy.drain()).anyMatch(request -> request.method().equals("PUT"));

        Run.pakfs(
                        "pack",
                        options,
                        "-o",
                        Files.createDirectory(temp.resolve("again")).resolve("first.pak"))
                .quietly();

        assertThat(temp.resolve("again/first.pak")).hasSameBinaryContentAs(temp.resolve("first.pak"));
        assertThat(site.proxy.seen())
                .hasSizeLessThan(20)
                .allMatch(request -> request.method().equals("GET"));
        assertThat(site.received()).isGreaterThan(700_000);
    }

    @Test
    void wrongPlacesAreRefused() throws IOException {
        serve(Server.MINIO);
        sample("a.pak").file("G/a.txt", "one").write();

        Run.pakfs("publish", paks).failed(2, "a SOURCE and a URL");
        Run.pakfs("publish", paks, site.proxy.url() + "/1").failed(2, "a web server can only be read");
        Run.pakfs("publish", paks, "s3:/builds/1").failed(2, "s3://BUCKET/PREFIX");
        Run.pakfs("publish", paks, paks.resolve("out")).failed(5, "would change a source");
        Run.pakfs("publish", paks, temp.resolve("b.pak")).failed(2, "taken for a file");
        site.tryToPublish(paks, "1", "--store", "s3://other/store").failed(2, "in the same bucket");
        site.tryToPublish(Files.createDirectory(temp.resolve("empty")), "1").failed(3, "holds no files");
        assertThat(site.proxy.drain()).isEmpty();
        assertThat(paks.toFile().list()).containsExactly("a.pak");
    }

    @Test
    void programsOfABuildThatHasNoModesAreKnownByTheirFirstBytes() throws IOException {
        Path staged = Files.createDirectory(temp.resolve("staged"));
        Files.writeString(staged.resolve("Game.x86_64"), "\177ELF...");
        Files.writeString(staged.resolve("Game.sh"), "#!/bin/sh");
        Files.writeString(staged.resolve("Notes"), "#");
        assertThat(publishedModes(staged)).containsExactly("755", "755", "644");

        Files.setPosixFilePermissions(staged.resolve("Notes"), PosixFilePermissions.fromString("rwxr-xr-x"));
        assertThat(publishedModes(staged)).containsExactly("644", "644", "755");
    }

    private List<String> publishedModes(Path staged) throws IOException {
        Run.pakfs("publish", staged, temp.resolve("share/1")).quietly();
        String manifest = Files.readString(temp.resolve("share/1/pakfs-build.json"));
        return Pattern.compile("\"mode\":\"(\\d+)")
                .matcher(manifest)
                .results()
                .map(mode -> mode.group(1))
                .toList();
    }
}
