package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What mod tools leave in IoStore containers, and the engine would not write, is read where its meaning is plain. */
class ModToolIoStoreTest extends FolderTestBase {
    private static final String A = "G/Content/A.uasset";
    private static final int DIRECTORY_SIZE = 48;
    private static final int FLAGS = 80;
    private static final int PARTITION_SIZE = 88;
    private static final int CHUNKS = 4;
    // Version 3 has no perfect hash, so the block table follows the ids and the ranges.
    private static final int BLOCKS = 144 + CHUNKS * 22;

    private Path toc;

    @BeforeEach
    void write() {
        toc = sample("a.utoc")
                .layout(IoStoreWriter.Layout.of(3))
                .file(A, "first")
                .file("G/b", "second")
                .file("G/c", "third")
                .write();
    }

    @Test
    void aPartitionSizeOfZero() throws IOException {
        ContainerEdits.bytes(toc, bytes -> bytes.putLong(PARTITION_SIZE, 0));
        readsAndVerifiesQuietly();
    }

    @Test
    void aDirectoryIndexWithoutItsFlag() throws IOException {
        ContainerEdits.bytes(toc, bytes -> bytes.put(FLAGS, (byte) 0));
        readsAndVerifiesQuietly();
    }

    @Test
    void paddingCountedIntoTheStoredSize() throws IOException {
        ContainerEdits.bytes(toc, bytes -> bytes.put(BLOCKS + 5, (byte) 16));
        readsAndVerifiesQuietly();
    }

    @Test
    void metadataRowsOfAnotherVersion() throws IOException {
        byte[] old = Files.readAllBytes(toc);
        int metas = old.length - CHUNKS * 33;
        var shorter = new ByteWriter().bytes(old, 0, metas);
        IntStream.range(0, CHUNKS).forEach(slot -> shorter.bytes(old, metas + 33 * slot, 24));
        Files.write(toc, shorter.toArray());
        readsAndVerifiesQuietly();
    }

    @Test
    void noMetadataAtAll() throws IOException {
        ContainerEdits.resize(toc, -CHUNKS * 33);

        assertThat(cat(A)).isEqualTo("first");
        Outcome verify = Run.pakfs("verify", toc).succeeded();
        assertThat(verify.err()).hasLineCount(1).contains("no hashes");
        assertThat(verify.out()).contains("4 with no hash to check");
    }

    @Test
    void aFileRowThatNamesNoChunk() throws IOException {
        ContainerEdits.bytes(toc, bytes -> {
            int index = bytes.limit() - CHUNKS * 33 - bytes.getInt(DIRECTORY_SIZE);
            int folders = index + 4 + bytes.getInt(index);
            int files = folders + 4 + 16 * bytes.getInt(folders) + 4;
            bytes.putInt(files + 12 + 8, 99);
        });

        assertThat(ls()).containsExactlyInAnyOrder(A, "G/c");
        assertThat(Run.pakfs("ls", toc).err()).contains("1 of its files");
    }

    @Test
    void aContainerHeaderThatEndsAfterItsPackages() throws IOException {
        long id = CityHash.id("short");
        long packageId = CityHash.id("/Game/A");
        byte[] header = new ByteWriter()
                .i32(0x496F436E)
                .i32(4)
                .i64(id)
                .i32(1)
                .i64(packageId)
                .i32(16)
                .zeros(16)
                .toArray();

        var in = new ByteReader(header, problem -> PakfsException.damaged("short", problem));

        assertThat(new ContainerHeader(in, id).packageId(0)).isEqualTo(packageId);
    }

    private void readsAndVerifiesQuietly() {
        assertThat(Run.pakfs("cat", A, toc).quietly()).isEqualTo("first");
        assertThat(Run.pakfs("verify", toc).quietly()).contains("ok, 4 entries").doesNotContain("no hash");
    }
}
