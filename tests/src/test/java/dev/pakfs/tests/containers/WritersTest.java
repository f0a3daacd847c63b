package dev.pakfs.tests.containers;

import static dev.pakfs.pak.PakVersion.Feature.BLOCKS;
import static dev.pakfs.pak.PakVersion.Feature.CIPHER_CHOICE;
import static dev.pakfs.pak.PakVersion.Feature.DELETE_RECORDS;
import static dev.pakfs.pak.PakVersion.Feature.NAMED_CODECS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.KeyGuid;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What our writers write, judged by a reader that shares no code with us. */
class WritersTest extends FolderTestBase {
    private static final List<Codec> CODECS = List.of(Codec.ZLIB, Codec.GZIP, Codec.ZSTD, Codec.LZ4);

    private final Map<String, byte[]> files = new LinkedHashMap<>();

    @BeforeEach
    void makeFiles() {
        files.put("G/Config/Game.ini", Sample.prose(700, 1));
        files.put("G/Content/地图/关卡.umap", Sample.prose(150_001, 2));
        files.put("G/Content/Noise.ubulk", Sample.noise(70_003, 3));
        files.put("G/Content/Mapped.m.ubulk", Sample.prose(5000, 4));
        files.put("empty", new byte[0]);
        for (int i = 0; i < 26; i++) {
            files.put("G/Content/" + (i % 2 == 0 ? "Z" : "a") + i + "/A.uasset", Sample.prose(40 * i + 1, i));
        }
    }

    @ParameterizedTest
    @EnumSource(PakVersion.class)
    void everyPakVersionIsAccepted(PakVersion version) throws Exception {
        judge(sample("plain.pak").version(version));
        if (version.has(BLOCKS)) {
            Codec codec =
                    CODECS.get(List.of(PakVersion.values()).indexOf(version) % (version.has(NAMED_CODECS) ? 4 : 2));
            Sample packed = sample("packed.pak").version(version).codec(codec);
            judge(version.has(DELETE_RECORDS) ? packed.delete("G/Old/Gone.ini") : packed);
            judge(sample("locked.pak").version(version).codec(Codec.ZLIB).encrypted(1));
        }
        if (version.has(CIPHER_CHOICE)) {
            judge(counterMode(sample("counter.pak").version(version)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8, 9, 10})
    void everyTocVersionIsAccepted(int version) throws Exception {
        var layout = IoStoreWriter.Layout.of(version);
        judge(sample("plain.utoc").layout(layout));
        var parts = version < 3 ? layout : new IoStoreWriter.Layout(layout.version(), 81_920, true);
        judge(sample("packed.utoc").layout(parts).codec(CODECS.get(version % 4)).encrypted(1));
        if (version == 10) {
            judge(counterMode(sample("counter.utoc").layout(layout)));
        }
    }

    @Test
    void theRareFormsAreAccepted() throws Exception {
        check(sample("empty.pak").mountPoint("/").write());
        check(sample("empty.utoc").write());
        check(sample("first.utoc")
                .layout(IoStoreWriter.Layout.of(1))
                .file("G/Content/A.uasset", "a")
                .write());
        check(sample("hashed.pak")
                .layout(new PakWriter.Layout(PakVersion.V11, true, true, false))
                .file("a.ini", "a")
                .file("b", "b")
                .write());
        judge(sample("wide.pak").codec(Codec.ZLIB).with(options -> options.withBlockSize(1 << 18)));

        files.put("too-many-blocks-to-encode", new byte[70_000 * 64]);
        judge(counterMode(sample("long.pak").version(PakVersion.V15))
                .codec(Codec.LZ4)
                .with(options -> options.withBlockSize(64)));
    }

    @Test
    void namesThatTheEngineCannotTellApartAreRefusedAndNothingIsLeft() {
        for (String name : List.of("x.pak", "x.utoc")) {
            for (String rival : List.of("a/B", "A", "a/b/c")) {
                assertThatThrownBy(() ->
                                sample(name).file("a/b", "1").file(rival, "2").write())
                        .hasMessageContainingAll(rival, "a/");
                assertThat(paks).isEmptyDirectory();
            }
        }
    }

    private static Sample counterMode(Sample sample) {
        return sample.codec(Codec.ZLIB).with(options -> options.withKey(CipherMode.CTR, Sample.KEY, KeyGuid.DEFAULT));
    }

    private void judge(Sample sample) throws Exception {
        List<String> expected = new ArrayList<>();
        for (var file : files.entrySet()) {
            sample.file(file.getKey(), file.getValue());
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(file.getValue());
            expected.add(HexFormat.of().formatHex(hash) + "  " + file.getValue().length + "  " + file.getKey());
        }
        Path container = sample.write();
        check(container);
        assertThat(judge("manifest", container).lines()).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static void check(Path container) {
        assertThat(judge("check", container).succeeded().out()).startsWith("OK");
        Run.pakfs("verify", container, "--key", Sample.hex(1)).succeeded();
    }

    private static Outcome judge(String command, Path container) {
        return Run.program(
                "python3", Needs.shared().resolve("tools/uecontainer.py"), command, container, "--key", Sample.hex(1));
    }
}
