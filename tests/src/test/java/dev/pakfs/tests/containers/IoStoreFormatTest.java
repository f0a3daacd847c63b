package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IoStoreFormatTest extends FolderTestBase {
    private static final String A = "G/Content/A.uasset";
    private static final String B = "G/Content/B.uasset";
    private static final int DIRECTORY_SIZE = 48;

    @Test
    void aPatchMayListPackagesThatItDoesNotHold() throws IOException {
        sample("base.utoc").file(A, "old").file(B, "base").write();
        byte[] fullList = Run.pakfs("cat", headerId("base"), paks).succeeded().bytes();
        sample("base_P.utoc")
                .file(A, "new")
                .chunk(headerId("base_P"), null, Content.of(fullList))
                .write();

        assertThat(Run.pakfs("cat", A, paks).quietly()
                        + Run.pakfs("cat", B, paks).quietly())
                .isEqualTo("newbase");
    }

    @Test
    void anEncryptedIndexOfNoiseLeavesTheChunksReachableById() throws IOException {
        Path toc = sample("a.utoc").encrypted(1).file(A, "chunk").write();
        ByteBuffer old = ByteBuffer.wrap(Files.readAllBytes(toc)).order(ByteOrder.LITTLE_ENDIAN);
        int metas = old.limit() - 2 * 24;
        int index = metas - old.getInt(DIRECTORY_SIZE);
        old.putInt(DIRECTORY_SIZE, 1027);
        Files.write(
                toc,
                new ByteWriter()
                        .bytes(old.array(), 0, index)
                        .bytes(Sample.noise(1027, 1))
                        .bytes(old.array(), metas, 48)
                        .toArray());

        Outcome cat = Run.pakfs("cat", ChunkTypes.UE5.idOf(A), toc, "--key", Sample.hex(2), "--key", Sample.hex(1));

        assertThat(cat.succeeded().out()).isEqualTo("chunk");
        assertThat(cat.err()).hasLineCount(1).contains("directory index is unreadable");
    }

    @Test
    void partitionsBelongToTheirContainerButAPakNamedLikeOneDoesNot() throws IOException {
        writePartitioned();
        sample("chunk0_s1.pak").file("own", "own").write();

        assertThat(paks.resolve("x_s2.ucas")).exists();
        assertThat(Run.pakfs("ls", paks).quietly()).isEqualTo("0\n1\n2\nown\n");
        for (int i = 0; i < 3; i++) {
            assertThat(Run.pakfs("cat", i, paks.resolve("x_s1.ucas")).bytes()).isEqualTo(Sample.noise(200_000, i));
        }
    }

    @Test
    void aMissingOrShortPartitionIsNamedAndFailsOnlyItsFiles() throws IOException {
        writePartitioned();
        Files.delete(paks.resolve("x_s1.ucas"));
        ContainerEdits.resize(paks.resolve("x_s2.ucas"), -1000);

        Outcome extract = Run.pakfs("extract", paks, "-o", temp.resolve("out"));

        assertThat(extract.err())
                .containsPattern("x_s1.ucas: cannot read 1.*missing")
                .containsPattern("x_s2.ucas: cannot read 2.*cut short");
        assertThat(extract.code()).isEqualTo(3);
        assertThat(temp.resolve("out").toFile().list()).containsExactly("0");
    }

    @Test
    void aMissingHalfOfAContainerIsNamed() throws IOException {
        sample("a.utoc").file(A, "a").write();
        Files.move(paks.resolve("a.ucas"), temp.resolve("a.ucas"));

        Run.pakfs("ls", paks).failed(3, "a.ucas", "missing");
        Run.pakfs("ls", temp.resolve("a.ucas")).failed(3, "a.utoc", "no such file");
    }

    @Test
    void aHeaderOfAnUnknownVersionCostsOneWarning() {
        sample("a.utoc").file(A, "a").chunk(headerId("a"), null, "nCoIc\0\0\0").write();

        assertThat(cat(A)).isEqualTo("a");
        assertThat(Run.pakfs("ls", paks).err()).hasLineCount(1).contains("dependency data is missing");
    }

    @Test
    void aUe4ContainerListsAndReads() {
        sample("a.utoc").layout(IoStoreWriter.Layout.of(3)).file(A, "a").write();

        assertThat(Run.pakfs("cat", "/Game/A", paks).quietly()).isEqualTo("a");
    }

    @Test
    void aContainerWithNoIndexIsQuietOnlyIfItHasNoPackages() {
        assertThat(Run.pakfs("ls", sample("empty.utoc").write()).quietly()).isEmpty();

        Path stripped = sample("stripped.utoc")
                .layout(IoStoreWriter.Layout.of(1))
                .file(A, "a")
                .write();
        assertThat(Run.pakfs("ls", stripped).err()).contains("names are not stored", "--chunks");
        assertThat(Run.pakfs("cat", "/Game/A", stripped).succeeded().out()).isEqualTo("a");
        assertThat(Run.pakfs("extract", stripped, "-o", temp.resolve("out")).code())
                .isEqualTo(1);
    }

    @Test
    void aSignedContainerReads() throws IOException {
        Path toc = sample("a.utoc").file(A, "a").write();
        ByteBuffer old = ByteBuffer.wrap(Files.readAllBytes(toc)).order(ByteOrder.LITTLE_ENDIAN);
        int index = old.limit() - 2 * 24 - old.getInt(DIRECTORY_SIZE);
        old.put(80, (byte) (old.get(80) | 4));
        var signed = new ByteWriter().bytes(old.array(), 0, index).i32(512).bytes(Sample.noise(2 * 512 + 2 * 20, 1));
        Files.write(toc, signed.bytes(old.array(), index, old.limit() - index).toArray());

        assertThat(Run.pakfs("cat", A, toc).quietly()).isEqualTo("a");
    }

    @ParameterizedTest
    @CsvSource({
        "16, 99, 'version 99 is not supported, only 1 to 10'",
        "0, 0, not an IoStore table of contents",
        "24, -1, asks for more than",
        "28, 2147483647, asks for more than",
        "44, 0, block size is 0"
    })
    void aBadHeaderGetsItsOwnMessage(int offset, int value, String message) throws IOException {
        ContainerEdits.bytes(sample("a.utoc").file(A, "a").write(), bytes -> bytes.putInt(offset, value));

        Run.pakfs("ls", paks).failed(3, "a.utoc", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/Game/A", A})
    void extractingAPackageBringsItsBulkDataAndANote(String name) {
        sample("a.utoc")
                .file(A, "a")
                .file("G/Content/A.ubulk", "bulk")
                .file(B, "b")
                .write();

        Outcome extract = Run.pakfs("extract", paks, "-o", temp.resolve("out"), "--include", name);

        assertThat(extract.succeeded().err()).hasLineCount(1).contains("IoStore", "converted");
        assertThat(temp.resolve("out/G/Content").toFile().list()).containsOnly("A.uasset", "A.ubulk");
    }

    private void writePartitioned() {
        Sample store = sample("x.utoc").layout(new IoStoreWriter.Layout(new TocVersion(8), 1 << 18, true));
        for (int i = 0; i < 3; i++) {
            store.file(String.valueOf(i), Sample.noise(200_000, i));
        }
        store.write();
    }

    private static ChunkId headerId(String container) {
        return ChunkTypes.UE5.containerHeader(CityHash.id(container));
    }
}
