package dev.pakfs.tests.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Sha1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PakFormatTest extends FolderTestBase {
    @Test
    void strayBytesAfterTheFooterDrawAWarningIfTheIndexConfirmsIt() throws IOException {
        Path pak = sample("a.pak").file("a", "a").write();
        long magic = Files.size(pak) - ContainerEdits.FOOTER_TAIL;
        ContainerEdits.resize(pak, 8);

        assertThat(cat("a")).isEqualTo("a");
        assertThat(Run.pakfs("ls", pak).err()).hasLineCount(1).contains("8 stray bytes");

        ContainerEdits.flip(pak, 60);
        Run.pakfs("ls", pak).failed(3, "magic is at byte " + magic, "8 bytes follow");
    }

    @Test
    void anUnknownVersionIsNamedWithTheRangeSupported() throws IOException {
        Path pak = sample("a.pak").file("a", "a").write();
        ContainerEdits.bytes(pak, bytes -> bytes.putInt(bytes.limit() - ContainerEdits.FOOTER_TAIL + 4, 99));

        Run.pakfs("ls", pak).failed(3, "a.pak", "version 99", "1 to 15");
    }

    @Test
    void aFrozenIndexIsRefusedByName() throws IOException {
        Path pak = sample("a.pak").version(PakVersion.V9).write();
        ContainerEdits.bytes(pak, bytes -> bytes.put(bytes.limit() - 161, (byte) 1));

        Run.pakfs("ls", pak).failed(3, "frozen index");
    }

    @Test
    void anIndexWithAnExtraFieldIsAnUnsupportedLayout() throws IOException {
        Path pak = sample("a.pak").version(PakVersion.V8B).file("a", "a").write();
        ContainerEdits.index(pak, index -> index.replace("../../../\0", "../../../\0\0\0\0\0"));

        Run.pakfs("ls", pak).failed(3, "a.pak", "layout is not supported");
    }

    @Test
    void aHugeCountIsRefusedBeforeAnythingIsAllocated() throws IOException {
        Path pak = sample("a.pak").version(PakVersion.V8B).file("a", "a").write();
        ContainerEdits.index(pak, index -> index.replace("../../../\0\1\0\0\0", "../../../\0\0\0\0\177"));

        Run.pakfs("ls", pak).failed(3, "a count of 2130706432 does not fit");
    }

    @Test
    void theMethodComesFromItsNameAndAnUnknownOneFailsOnlyItsFiles() throws IOException {
        byte[] text = Sample.prose(600_000, 1);
        Compressor zlib = Compressor.of(Codec.ZLIB);
        Path pak = sample("a.pak")
                .with(options -> options.withBlockSize(1 << 18)
                        .withCompressor(new Compressor(Codec.named("Foo"), zlib.encoder())))
                .file("packed", text)
                .file("stored", "x")
                .write();

        assertThat(Run.pakfs("ls", "-l", pak).quietly()).containsPattern("600000 +\\d+ +Foo +a.pak +packed");
        assertThat(cat("stored")).isEqualTo("x");
        Run.pakfs("cat", "packed", pak).failed(3, "a.pak", "packed", "\"Foo\"");

        ContainerEdits.replace(pak, "Foo\0", "zLIB");
        assertThat(Run.pakfs("cat", "packed", pak).bytes()).isEqualTo(text);
    }

    @Test
    void eachFileMayHaveAMethodOfItsOwn() throws IOException {
        List<String> methods = List.of("Zstd", "Zlib", "Foo");
        var mixed = new Compressor(
                Codec.ZSTD,
                block -> Compressor.of(block[0] == 0 ? Codec.ZSTD : Codec.ZLIB).compress(block));
        IntFunction<byte[]> content =
                slot -> String.valueOf((char) slot).repeat(600_000).getBytes(UTF_8);
        Sample sample =
                sample("a.pak").with(options -> options.withBlockSize(1 << 18).withCompressor(mixed));
        IntStream.range(0, 3).forEach(slot -> sample.file(methods.get(slot), content.apply(slot)));
        Path pak = sample.file("stored", "x").write();
        ContainerEdits.bytes(pak, bytes -> {
            int magic = bytes.limit() - ContainerEdits.FOOTER_TAIL;
            // The encoded entries follow 110 bytes of the index, and these take 32 each.
            for (int slot = 0, entry = (int) bytes.getLong(magic + 8) + 110; slot < 3; slot++, entry += 32) {
                bytes.putInt(entry, bytes.getInt(entry) + (slot << 23));
                bytes.putInt(bytes.getInt(entry + 8) + 24, slot + 1);
                bytes.put(magic + 44 + 32 * slot, methods.get(slot).getBytes(UTF_8));
            }
        });
        Files.write(pak, ContainerEdits.withIndexHashes(Files.readAllBytes(pak)));

        methods.forEach(method -> assertThat(Run.pakfs("ls", "-l", pak).quietly())
                .containsPattern("600000 +\\d+ +(?i)" + method + " +a.pak +" + method));
        assertThat(Run.pakfs("cat", "Zstd", pak).bytes()).isEqualTo(content.apply(0));
        assertThat(Run.pakfs("cat", "Zlib", pak).bytes()).isEqualTo(content.apply(1));
        assertThat(cat("stored")).isEqualTo("x");
        Run.pakfs("cat", "Foo", pak).failed(3, "\"Foo\" is not supported");
    }

    @ParameterizedTest
    @EnumSource(names = {"V8B", "V11"})
    void aDeleteRecordMayHaveTheOffsetMinusOne(PakVersion version) throws IOException {
        byte[] record = new ByteWriter().i64(-1).zeros(40).u8(2).i32(0).toArray();
        sample("base.pak").file("a", "a").file("b", "b").write();
        Path patch = sample("base_0_P.pak").version(version).delete("a").write();
        if (version == PakVersion.V8B) {
            ContainerEdits.index(
                    patch,
                    index -> index.substring(0, index.length() - record.length) + new String(record, ISO_8859_1));
        } else {
            ContainerEdits.indexes(
                    patch,
                    1,
                    new ByteWriter().i32(0).i32(1).bytes(record),
                    new ByteWriter().i32(1).string("/").i32(1).string("a").i32(-1));
        }

        assertThat(ls()).containsExactly("b");
        Run.pakfs("cat", "a", paks).failed(1, "deleted by base_0_P.pak");
    }

    @Test
    void verifyChecksThePathHashIndexThatReadsDoNotNeed() throws IOException {
        Path pak = sample("a.pak").file("a", "a").write();
        ContainerEdits.flip(pak, (int) Files.size(pak) - 221 - 30);

        assertThat(cat("a")).isEqualTo("a");
        Run.pakfs("verify", pak).failed(1, "index does not match its hash");
    }

    @Test
    void aHashOfThePlainBytesIsAccepted() throws IOException {
        byte[] plain = Sample.prose(999, 1);
        ContainerEdits.bytes(
                sample("a.pak").codec(Codec.ZLIB).file("a", plain).write(), bytes -> bytes.put(28, Sha1.of(plain)));

        assertThat(Run.pakfs("verify", paks).quietly()).contains("ok");
    }

    @Test
    void aFolderCalledPaksAboveTheSourcePlaysNoPart() throws IOException {
        sample("Game/Content/Paks/a.pak").file("a", "a").write();
        Files.write(paks.resolve("Game/resources.pak"), new byte[] {5, 0, 0, 0});

        assertThat(Run.pakfs("ls", paks.resolve("Game")).quietly()).isEqualTo("a\n");
    }

    @Test
    void anyFileOfATrioBringsTheOthers() {
        sample("m.pak").mountPoint("/").write();
        sample("m.utoc").file("a", "a").write();

        for (String name : List.of("m.pak", "m.utoc", "m.ucas")) {
            assertThat(Run.pakfs("ls", paks.resolve(name)).quietly()).isEqualTo("a\n");
        }
    }

    @Test
    void aChromiumPakIsAnOrdinaryFileButBrokenUnrealOnesAreNamed() throws IOException {
        sample("good.pak").file("a", "a").write();
        Files.write(Files.createDirectory(temp.resolve("cef")).resolve("resources.pak"), new byte[] {5, 0, 0, 0, 1, 0});
        assertThat(Run.pakfs("ls", temp).quietly()).isEqualTo("a\n");
        assertThat(Run.pakfs("ls", temp.resolve("cef")).quietly()).isEqualTo("resources.pak\n");

        Files.createFile(paks.resolve("empty.pak"));
        ContainerEdits.resize(
                sample("half.pak").file("a", Sample.noise(9000, 1)).write(), -4000);
        Outcome ls = Run.pakfs("ls", temp);

        assertThat(ls.err())
                .hasLineCount(2)
                .containsPattern("empty.pak.*is empty")
                .containsPattern("half.pak.*cut short");
        assertThat(ls.code()).isEqualTo(3);
    }

    @Test
    void withoutADirectoryIndexKnownPathsStillResolveByHash() {
        var hashed = new PakWriter.Layout(PakVersion.V11, true, true, false);
        sample("a_P.pak")
                .layout(hashed)
                .mountPoint("../../../G/")
                .file("Game.ini", "ini")
                .file("Maps/A.umap", "new")
                .file("B", "b")
                .write();

        assertThat(ls()).containsExactly("G/Game.ini");
        assertThat(Run.pakfs("ls", paks).err()).contains("names are not stored for 2 of its 3 entries");
        assertThat(cat("g/maps/a.umap")).isEqualTo("new");
        assertThat(ls("--chunks"))
                .filteredOn(path -> path.startsWith(".hashes/"))
                .map(path -> cat(path))
                .containsOnly("new", "b");

        sample("base.pak").file("G/Maps/A.umap", "old").write();
        assertThat(Run.pakfs("ls", "-l", paks).out()).containsPattern("a_P.pak +G/Maps/A.umap");
    }
}
