package dev.pakfs.tests.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Up to a limit all works. Past it, and where few bytes stand for much work, a small heap is enough to answer. */
class LimitsTest extends FolderTestBase {
    // Places in the header of a .utoc.
    private static final int CHUNK_COUNT = 24;
    private static final int BLOCK_COUNT = 28;
    private static final int DIRECTORY_SIZE = 48;
    private static final int IDS = 144;

    static Stream<Arguments> pathsAtALimit() {
        String longest = ("n".repeat(1023) + "/").repeat(31) + "n".repeat(1023);
        return Stream.of(
                Arguments.of(
                        Named.of("name", "n".repeat(1024)), "n", "1,025 bytes in one name, over the limit of 1,024"),
                Arguments.of(Named.of("path", longest), "n", "32,768 bytes in one path, over the limit of 32,767"),
                Arguments.of(
                        Named.of("depth", "d/".repeat(1024) + "n"),
                        "/n",
                        "1,025 folders in one path, over the limit of 1,024"));
    }

    @ParameterizedTest
    @MethodSource("pathsAtALimit")
    void aPathMayReachItsLimitsButNotPassThem(String path, String more, String refusal) throws IOException {
        for (String name : List.of("a.pak", "b.utoc")) {
            for (PakVersion version : List.of(PakVersion.V11, PakVersion.V15)) {
                Path container = sample(name).version(version).file(path, "x").write();
                assertThat(Run.pakfs("cat", path, container).quietly()).isEqualTo("x");
            }
            assertThatThrownBy(() -> sample(name).file(path + more, "x").write())
                    .hasMessageContaining("too long or too deep");
        }
        Path pak = sample("a.pak").version(PakVersion.V8B).file(path, "x").write();
        ContainerEdits.index(pak, index -> index.replace(stored(path), stored(path + more)));

        inSmallHeap("ls", pak).failed(3, "a.pak", refusal);
    }

    @Test
    void tooManyEntriesAreRefusedByTheirCount() throws IOException {
        Path pak = forged(PakVersion.V11, 50_000_001, new ByteWriter(), new ByteWriter().i32(0));
        Path toc = hugeToc(CHUNK_COUNT, 50_000_001);

        inSmallHeap("ls", pak).failed(3, "a.pak", "50,000,001 entries, over the limit of 50,000,000");
        inSmallHeap("ls", toc).failed(3, "b.utoc", "50,000,001 entries, over the limit of 50,000,000");
    }

    @Test
    void tooManyBlocksAreRefusedByTheirCount() throws IOException {
        Path toc = hugeToc(BLOCK_COUNT, 150_000_001);

        inSmallHeap("ls", toc).failed(3, "150,000,001 blocks, over the limit of 150,000,000");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2000000001 | 2,000,000,001 bytes in one index, over the limit of 2,000,000,000",
                "2000000000 | no memory for its index of 2,000,000,000 bytes"
            })
    void anIndexOverTheLimitOrTheHeapIsNamed(int size, String refusal) throws IOException {
        Path pak = sample("a.pak").after(size).file("a", "a").write();
        Path toc = hugeToc(DIRECTORY_SIZE, size);
        try (var sparse = new RandomAccessFile(pak.toFile(), "rw")) {
            sparse.seek(sparse.length() - ContainerEdits.FOOTER_TAIL + 8);
            sparse.write(new ByteWriter().i64(0).i64(size).toArray());
        }

        inSmallHeap("ls", pak).failed(3, "a.pak", refusal);
        inSmallHeap("ls", toc).failed(3, "b.utoc", refusal);
    }

    @Test
    void aBlockMayReachItsLimitButNotPassIt() throws IOException {
        byte[] packed = Compressor.of(Codec.ZLIB).compress(new byte[64 << 20]);
        Path pak = sample("a.pak")
                .version(PakVersion.V8B)
                .with(options -> options.withCompressor(new Compressor(Codec.ZLIB, block -> packed))
                        .withBlockSize(1 << 20))
                .file("a", new byte[1 << 20])
                .write();

        ContainerEdits.index(pak, index -> index.replace(stored(1L << 20), stored(64L << 20)));
        assertThat(inSmallHeap("extract", pak, "-o", temp.resolve("out")).code())
                .isZero();
        assertThat(temp.resolve("out/a")).hasSize(64 << 20);
        ContainerEdits.index(pak, index -> index.replace(stored(64L << 20), stored((64L << 20) + 1)));
        inSmallHeap("cat", "a", pak).failed(3, "67,108,865 bytes in one block, over the limit of 67,108,864");
    }

    @Test
    void pathsThatShareOneEntryCountItsBlocksEach() throws IOException {
        int blocks = 0xFFFF;
        var entry = new ByteWriter().i32(7 << 29 | 1 << 23 | blocks << 6).zeros(12 + 4 * blocks);
        var directory = new ByteWriter().i32(1).string("/").i32(200_000);
        IntStream.range(0, 200_000).forEach(file -> directory.string("f" + file).i32(0));

        inSmallHeap("ls", forged(PakVersion.V11, 200_000, entry, directory)).failed(3, "blocks, over the limit");
    }

    @Test
    void chunksThatOverlapCountTheirBlocksEach() throws IOException {
        Sample store = sample("a.utoc").with(options -> options.withBlockSize(1));
        IntStream.range(0, 2000).forEach(file -> store.file("f" + file, new byte[40]));
        Path toc = store.write();
        ContainerEdits.bytes(toc, bytes -> {
            int count = bytes.getInt(CHUNK_COUNT);
            byte[] all = new ByteWriter().zeros(5).bigEndian(80_000, 5).toArray();
            IntStream.range(0, count).forEach(slot -> bytes.put(IDS + count * ChunkId.BYTES + slot * all.length, all));
        });

        inSmallHeap("ls", "-l", toc).failed(3, "blocks, over the limit");
    }

    @Test
    void foldersThatShareALongPrefixCostOnlyWhatIsStored() throws IOException {
        int count = 50_000;
        byte[] prefix = ("p".repeat(29) + "/").repeat(1000).getBytes(UTF_8);
        var paths = new ByteWriter().i32(0).i32(prefix.length).bytes(prefix);
        IntStream.range(1, count)
                .forEach(folder -> paths.i32(prefix.length).i32(7).bytes((100_000 + folder + "/").getBytes(UTF_8)));
        // One restart, no hashes, and one file, in the last folder.
        var directory = new ByteWriter()
                .i32(0x50464451)
                .i32(count)
                .i32(1)
                .i32(count)
                .i32(paths.size())
                .i32(1)
                .zeros(16);
        directory
                .zeros(4 * count)
                .i32(1)
                .i32(0)
                .i32(1)
                .i32(0)
                .bytes(paths.toArray())
                .u8('f');
        Path pak = forged(PakVersion.V13, 1, new ByteWriter().i32(7 << 29).zeros(8), directory);

        assertThat(inSmallHeap("ls", pak).quietly()).isEqualTo(new String(prefix, UTF_8) + "149999/f\n");
    }

    @Test
    void oneLongPathListedManyTimesCostsOneWarning() throws IOException {
        var directory = new ByteWriter()
                .i32(1)
                .string(("p".repeat(999) + "/").repeat(30))
                .i32(20_000);
        IntStream.range(0, 20_000).forEach(file -> directory.string("f").i32(0));

        Outcome listing = inSmallHeap(
                "ls",
                forged(PakVersion.V11, 20_000, new ByteWriter().i32(7 << 29).zeros(8), directory));

        assertThat(listing.lines()).hasSize(1);
        assertThat(listing.err()).hasLineCount(1).contains("and 19998 more such pairs");
    }

    @Test
    void aFolderNameWithSlashesCannotMultiplyTheFolders() throws IOException {
        Sample store = sample("a.utoc");
        IntStream.range(0, 500).forEach(file -> store.file(file + "/" + "x".repeat(1000) + "/f", ""));
        Path toc = store.write();
        ContainerEdits.replace(toc, "x".repeat(1000), "x/".repeat(500));

        Run.pakfs("ls", toc).failed(3, "more folders than it has bytes");
    }

    @Test
    void aTableOfIdsThatWasZeroedIsRefusedAndNotMerged() throws IOException {
        Sample store = sample("a.utoc");
        IntStream.range(0, 500).forEach(file -> store.file("f" + file, ""));
        Path toc = store.write();
        ContainerEdits.bytes(toc, bytes -> bytes.put(IDS, new byte[4096]));

        Run.pakfs("ls", toc).failed(3, "a.utoc", "of its chunks have the id 000000000000000000000000");
    }

    @Test
    void aNameInAPackageIsNoLongerThanTheEngineAllows() throws IOException {
        IntFunction<Content> named = length -> Content.of(SampleZenHeader.UE5_6.write(
                new SamplePackage("/Game/A", List.of(), List.of("n".repeat(length))), false));

        assertThat(PackageHeader.read(named.apply(1024), "a").exports()).hasSize(1);
        assertThatThrownBy(() -> PackageHeader.read(named.apply(1025), "a"))
                .hasMessageContaining("over 1024 characters");
    }

    private static Outcome inSmallHeap(Object... arguments) {
        return Run.program("env", "PAKFS_JAVA_OPTS=-Xmx256m", Run.LAUNCHER, List.of(arguments));
    }

    /** A sparse file with room for whatever this field of its header claims. */
    private Path hugeToc(int field, int value) throws IOException {
        Path toc = sample("b.utoc").file("a", "a").write();
        ContainerEdits.bytes(toc, bytes -> bytes.putInt(field, value));
        try (var sparse = new RandomAccessFile(toc.toFile(), "rw")) {
            sparse.setLength(4L << 30);
        }
        return toc;
    }

    private Path forged(PakVersion version, int count, ByteWriter encoded, ByteWriter directory) throws IOException {
        Path pak = sample("a.pak").version(version).write();
        ContainerEdits.indexes(
                pak,
                count,
                new ByteWriter().i32(encoded.size()).bytes(encoded.toArray()).i32(0),
                directory);
        return pak;
    }

    private static String stored(String text) {
        return new String(new ByteWriter().string(text).toArray(), ISO_8859_1);
    }

    private static String stored(long number) {
        return new String(new ByteWriter().i64(number).toArray(), ISO_8859_1);
    }
}
