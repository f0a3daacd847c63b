package dev.pakfs.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.publish.BuildUpload;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.remote.store.TablePage;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.Folder.Kind;
import dev.pakfs.vfs.io.Folder.Member;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishedFormatTest {
    private final Remote remote = new Remote(RemoteOptions.DEFAULT, line -> {});

    @TempDir
    Path temp;

    /** Written here from docs/remote.md alone. Every later release must read it. */
    @Test
    void version1IsAsDocumented() throws IOException {
        byte[] piece = "hello".getBytes(UTF_8);
        byte[] pack = ContentHashes.sha256(
                new ByteWriter().bytes(ContentHashes.sha256(piece)).i32(5).toArray());
        var page = new ByteWriter().i32(1).bytes(pack).i32(2);
        page.i32(2).u8(3);
        page.i32(5).u8(1).littleEndian(0, 2).i32(0).bytes(ContentHashes.sha256(piece));
        String table = ContentHashes.hex(ContentHashes.sha256(page.toArray()));
        String body = """
                {"format":"pakfs-build","version":1,"later":true,"files":[
                {"path":"a","kind":"file","size":3,"mode":"755","modified":7},
                {"path":"b","kind":"file","size":4,"mode":"644","modified":8}],
                "table":{"store":"../s","name":"%s","pages":[{"covers":7,"length":%d,"sha256":"%s"}]},
                """.formatted(table, page.size(), table);
        write("s/packs/" + ContentHashes.hex(pack), piece);
        write("s/tables/" + table, page.toArray());
        String seal = "\"sha256\":\"" + ContentHashes.hex(ContentHashes.sha256(body.getBytes(UTF_8))) + "\"}\n";
        write("1/pakfs-build.json", (body + seal).getBytes(UTF_8));

        try (Folder folder = remote.open(temp.resolve("1"), "", List::of)) {
            assertThat(folder.members())
                    .containsExactly(
                            new Member("a", Kind.FILE, 3, 7, 0755, ""), new Member("b", Kind.FILE, 4, 8, 0644, ""));
            assertThat(folder.open(folder.members().get(0)).bytes(0, 3)).containsExactly(0, 0, 'h');
            assertThat(folder.open(folder.members().get(1)).bytes(0, 4))
                    .asString(UTF_8)
                    .isEqualTo("ello");
        }
    }

    @Test
    void anyRangeComesBackAcrossPagesAndPacks() throws IOException {
        var random = new Random(1);
        byte[] bytes = new byte[45_000_000];
        random.nextBytes(bytes);
        Arrays.fill(bytes, 1_000_000, 2_000_000, (byte) 0);
        long[] entries =
                LongStream.range(0, 10_000).map(i -> (i + 1) / 2 * 9000).toArray();
        var member = new Member("big", Kind.FILE, bytes.length, 0, 0644, "");
        try (var upload = new BuildUpload(remote, Address.of(temp.resolve("1")), null);
                Storage file = HostFile.open(write("big", bytes), "big")) {
            upload.add(member, file, entries, count -> {});
            BuildUpload.Result result = upload.commit(warning -> {}).orElseThrow();
            assertThat(result.pieces()).isGreaterThan(2 * TablePage.MAX_ROWS);
            assertThat(result.sent()).isLessThan(44_600_000);
        }

        try (Folder folder = remote.open(temp.resolve("1"), "", List::of)) {
            Storage file = folder.open(member);
            for (int round = 0; round < 200; round++) {
                int start = random.nextInt(bytes.length);
                int end = Math.min(bytes.length, start + random.nextInt(1 << random.nextInt(22)));
                assertThat(Arrays.mismatch(file.bytes(start, end - start), Arrays.copyOfRange(bytes, start, end)))
                        .isEqualTo(-1);
            }
            assertThat(Arrays.mismatch(file.bytes(0, bytes.length), bytes)).isEqualTo(-1);
        }
    }

    @Test
    void aManifestWithAnyByteChangedOrMissingIsRefused() {
        byte[] good = manifest(file("a/b"));
        for (int at = 0; at < good.length; at++) {
            byte[] changed = good.clone();
            changed[at] ^= 1;
            refuses(changed, "manifest");
            refuses(Arrays.copyOf(good, at), "manifest");
        }
        refuses("<html>Sign in</html>".getBytes(UTF_8), "no manifest");
        refuses("{\"format\":\"pakfs-build\",\"version\":2}".getBytes(UTF_8), "Use a newer pakfs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/a", "../a", "a/../../b", "a//b", "a/", "a/.", "a\0"})
    void aPathThatIsNotPlainIsRefused(String path) {
        refuses(manifest(file(path)), "no manifest");
    }

    @Test
    void soAreTwoOfOneNameAndAFileBelowALink() {
        refuses(manifest(file("a"), file("a")), "no manifest");
        refuses(manifest(new Member("a", Kind.LINK, 0, 0, 0777, "/etc"), file("a/b")), "no manifest");
    }

    @Test
    void aPageThatContradictsItselfIsRefused() {
        for (ByteWriter page : List.of(
                new ByteWriter().i32(0).i32(1).i32(5).u8(0).zeros(38),
                new ByteWriter().i32(0).i32(1).i32(-5).u8(2),
                new ByteWriter().i32(0).i32(1).i32(4).u8(2),
                new ByteWriter().i32(Integer.MAX_VALUE))) {
            var in = new ByteReader(page.toArray(), problem -> PakfsException.damaged("page", problem));
            assertThatExceptionOfType(PakfsException.class).isThrownBy(() -> new TablePage(in, 0, 5, name -> null));
        }
    }

    private static Member file(String path) {
        return new Member(path, Kind.FILE, 0, 0, 0644, "");
    }

    private static byte[] manifest(Member... members) {
        var table = new BuildManifest.Table("../s", "0".repeat(64), List.of());
        return new BuildManifest(
                        Stream.of(members)
                                .map(each -> new BuildManifest.File(each, ""))
                                .toList(),
                        table)
                .write();
    }

    private static void refuses(byte[] manifest, String words) {
        assertThatExceptionOfType(PakfsException.class)
                .isThrownBy(() -> BuildManifest.read(manifest, "x"))
                .withMessageContaining(words);
    }

    private Path write(String path, byte[] bytes) throws IOException {
        Files.createDirectories(temp.resolve(path).getParent());
        return Files.write(temp.resolve(path), bytes);
    }
}
