package dev.pakfs.tests.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Sha1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Paks with a game's own fields, a faulty row or a packer's slip: each is read rightly, or refused for its true cause. */
class ForeignPakTest extends FolderTestBase {
    private static final String TEXT = "the quick brown fox jumps over the lazy dog ";

    @ParameterizedTest
    @CsvSource({
        "1, 4, 20, true",
        "3, 4, 20, true",
        "1, 0, 20, true",
        "3, 0, 1, true",
        "3, 0, 8, false",
        "1, 4, 4, false",
        "3, 16, 0, true"
    })
    void extraFieldsInEachEntryAreAnUnsupportedLayout(int count, int inIndex, int inRecord, boolean hashed)
            throws IOException {
        Path pak = version4(Collections.nCopies(count, TEXT), inIndex, inRecord, hashed, false);

        Outcome cat = Run.pakfs("cat", "--no-verify", "0", pak);

        cat.failed(3, "layout is not supported", "a tool made for that game");
        assertThat(cat.err()).doesNotContain("unsafe", "newer pakfs");
    }

    @Test
    void leftOverZerosAreAcceptedIfAHashConfirmsThePayloads() throws IOException {
        assertThat(Run.pakfs("cat", "0", version4(List.of(TEXT), 4, 0, true, false))
                        .quietly())
                .isEqualTo(TEXT);
    }

    @ParameterizedTest
    @EnumSource(names = {"V8B", "V11"})
    void extraBytesBeforeThePayloadAreNoticedWhateverTheIndex(PakVersion version) throws IOException {
        Path pak = sample("a.pak")
                .version(version)
                .layout(new PakWriter.Layout(version, false, false, true))
                .file("a", TEXT + "12345678")
                .write();
        // The file shrinks by 8 bytes in the record and in the index, and so now starts 8 bytes late.
        byte[] hash = Sha1.of((TEXT + "12345678").substring(8).getBytes(UTF_8));
        ContainerEdits.bytes(pak, bytes -> {
            int size = TEXT.length();
            int index = (int) bytes.getLong(bytes.limit() - ContainerEdits.FOOTER_TAIL + 8);
            bytes.putLong(8, size).putLong(16, size).put(28, hash);
            if (version == PakVersion.V11) {
                bytes.putInt(index + 110 + 8, size);
            } else {
                bytes.putLong(index + 32, size).putLong(index + 40, size).put(index + 52, hash);
            }
        });
        Files.write(pak, ContainerEdits.withIndexHashes(Files.readAllBytes(pak)));

        Run.pakfs("ls", pak).failed(3, "lies 8 bytes from where a stock engine puts it");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void repaksBlockCountForAnEmptyFileIsReadWithAWarning(int emptyFile) throws IOException {
        List<String> files = new ArrayList<>(List.of(TEXT, TEXT + 1, TEXT + 2));
        files.set(emptyFile, "");
        Path pak = version4(files, 0, 0, true, true);

        for (int number = 0; number < files.size(); number++) {
            assertThat(Run.pakfs("cat", number, pak).succeeded().out()).isEqualTo(files.get(number));
        }
        assertThat(Run.pakfs("verify", pak).succeeded().err()).hasLineCount(1).contains("repak", "pakfs pack");
    }

    @ParameterizedTest
    @ValueSource(ints = {5000, 13, 16, -7})
    void aRowThatNamesNoEntryFailsOnlyItsFileAndStillHidesLowerLayers(int location) throws IOException {
        sample("base.pak").file("b.txt", "old").write();
        Path pak = sample("base_P.pak")
                .file("a.txt", "a")
                .file("b.txt", "b")
                .file("c.txt", "c")
                .write();
        int row = Files.readString(pak, ISO_8859_1).lastIndexOf("b.txt\0") + 6;
        ContainerEdits.bytes(pak, bytes -> bytes.putInt(row, location));
        Files.write(pak, ContainerEdits.withIndexHashes(Files.readAllBytes(pak)));

        Outcome extract = Run.pakfs("extract", paks, "-o", temp.resolve("out"));

        assertThat(extract.code()).isEqualTo(3);
        assertThat(extract.err()).contains("such as b.txt", "cannot read b.txt");
        assertThat(temp.resolve("out").toFile().list()).containsOnly("a.txt", "c.txt");
        assertThat(Run.pakfs("cat", "b.txt", paks).code()).isEqualTo(3);
        assertThat(Run.pakfs("verify", pak).code()).isEqualTo(1);
        assertThat(Run.pakfs("pack", pak, "-o", temp.resolve("again.pak"), "--no-store")
                        .code())
                .isEqualTo(3);
    }

    @Test
    void onlyAVersionThatAnEngineMayYetWriteAsksForANewerPakfs() throws IOException {
        Path pak = sample("a.pak").file("a", "a").write();
        ContainerEdits.bytes(pak, bytes -> bytes.putInt(bytes.limit() - ContainerEdits.FOOTER_TAIL + 4, 16));
        Run.pakfs("ls", pak).failed(3, "version 16", "newer pakfs");

        ContainerEdits.bytes(pak, bytes -> bytes.putInt(bytes.limit() - ContainerEdits.FOOTER_TAIL + 4, 0x10008));
        Run.pakfs("ls", pak).failed(3, "version 65544", "a tool made for that game");
    }

    /** A stored pak, written without the product's writer. The files are named by their numbers. */
    private Path version4(List<String> files, int inIndex, int inRecord, boolean hashed, boolean strayCounts)
            throws IOException {
        var pak = new ByteWriter();
        var index = new ByteWriter().string("../../../").i32(files.size());
        for (int number = 0; number < files.size(); number++) {
            byte[] data = files.get(number).getBytes(UTF_8);
            var entry = new ByteWriter().i64(data.length).i64(data.length).i32(0);
            entry.bytes(hashed ? Sha1.of(data) : new byte[Sha1.BYTES]).zeros(strayCounts && data.length == 0 ? 9 : 5);
            index.string(String.valueOf(number))
                    .i64(pak.size())
                    .bytes(entry.toArray())
                    .zeros(inIndex);
            pak.i64(0)
                    .bytes(entry.toArray())
                    .bytes("#".repeat(inRecord).getBytes(UTF_8))
                    .bytes(data);
        }
        int start = pak.size();
        pak.bytes(index.toArray()).u8(0).i32(0x5A6F12E1).i32(4).i64(start).i64(index.size());
        return Files.write(
                temp.resolve("own.pak"), pak.bytes(Sha1.of(index.toArray())).toArray());
    }
}
