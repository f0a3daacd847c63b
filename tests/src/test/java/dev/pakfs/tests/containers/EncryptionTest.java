package dev.pakfs.tests.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.KeyGuid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EncryptionTest extends FolderTestBase {
    private static final KeyGuid DLC = new KeyGuid("6F1C09A2000000011111111122222222");
    private static final PakWriter.Layout PLAIN_INDEX = new PakWriter.Layout(PakVersion.V11, true, false, true);

    @ParameterizedTest
    @CsvSource({"a.pak, version 11", "a.utoc, version 8"})
    void aLockedContainerNamesItsKeyAndInfoStillShowsItsVersion(String name, String version) {
        sample(name)
                .with(options -> options.withKey(CipherMode.ECB, Sample.KEY, DLC))
                .file("a", "a")
                .write();

        Run.pakfs("ls", paks).failed(4, name, DLC.toString(), "no key was given", "--key");
        Run.pakfs("ls", paks, "--key", Sample.hex(2)).failed(4, name, "does not match");
        Outcome info = Run.pakfs("info", paks);
        assertThat(info.code()).isEqualTo(4);
        assertThat(info.out()).contains(version);
    }

    @Test
    void eachKeyFindsItsContainerAndALockedPatchIsNeverPassedOverSilently() {
        sample("base.pak").encrypted(1).file("a", "old").write();
        sample("dlc.utoc")
                .with(options -> options.withKey(CipherMode.ECB, Sample.key(2), DLC))
                .file("b", "dlc")
                .write();
        sample("base_P.pak").encrypted(3).file("a", "new").write();
        List<String> keys = List.of("--key", Sample.hex(2), "--key", Sample.hex(1));

        Run.pakfs("cat", "a", paks, keys).failed(4, "base_P.pak", "none of the 2 keys", "--skip-unreadable");
        Outcome partial = Run.pakfs("ls", paks, keys, "--skip-unreadable");
        assertThat(partial.lines()).containsExactly("a", "b");
        assertThat(partial.err()).contains("base_P.pak", "incomplete");
    }

    @Test
    void aPlainPakOpensTheSameWithAKeyThatItDoesNotNeed() {
        sample("a.pak").file("a", "plain").write();

        assertThat(Run.pakfs("cat", "a", paks, "--key", Sample.hex(1)).quietly())
                .isEqualTo(cat("a"))
                .isEqualTo("plain");
    }

    static List<Arguments> telltaleContent() {
        return List.of(
                Arguments.of(Codec.ZLIB, Sample.prose(4096, 1)),
                Arguments.of(Codec.NONE, Sample.prose(4097, 1)),
                Arguments.of(Codec.NONE, new byte[4097]),
                Arguments.of(Codec.NONE, Sample.noise(4097, 1)));
    }

    @ParameterizedTest
    @MethodSource("telltaleContent")
    void underAPlainIndexTheDataPicksTheKey(Codec codec, byte[] content) {
        sample("a.pak")
                .layout(PLAIN_INDEX)
                .codec(codec)
                .encrypted(1)
                .file("a", content)
                .write();

        assertThat(ls()).containsExactly("a");
        Run.pakfs("cat", "a", paks).failed(4, "a.pak", "no key");
        Run.pakfs("cat", "a", paks, "--key", Sample.hex(2)).failed(4, "a.pak", "does not match");
        Run.pakfs("verify", paks, "--key", Sample.hex(2)).failed(4, "a.pak");
        assertThat(Run.pakfs("cat", "a", paks, "--key", Sample.hex(2), "--key", Sample.hex(1))
                        .bytes())
                .isEqualTo(content);
    }

    @Test
    void aKeyThatNothingConfirmsIsNeverPassedOffAsVerified() {
        sample("a.pak")
                .layout(PLAIN_INDEX)
                .encrypted(1)
                .file("a", Sample.noise(4096, 1))
                .write();

        Outcome verify = Run.pakfs("verify", paks, "--key", Sample.hex(2));

        assertThat(verify.out()).contains("NOT VERIFIED");
        assertThat(verify.err()).contains("nothing in it can confirm the key");
        assertThat(verify.code()).isEqualTo(1);
    }

    @Test
    void aDamagedIndexIsNotBlamedOnTheRightKey() throws IOException {
        Path pak = sample("a.pak")
                .version(PakVersion.V8B)
                .encrypted(1)
                .file("a", "a")
                .write();
        ContainerEdits.flip(pak, (int) Files.size(pak) - 230);

        Run.pakfs("ls", paks, "--key", Sample.hex(1)).failed(3, "the key fits", "hash");
    }

    @Test
    void anEncryptedIndexWithAnExtraFieldIsNotBlamedOnTheRightKey() throws IOException {
        Path pak = sample("a.pak").version(PakVersion.V8B).file("a", "a").write();
        ContainerEdits.index(
                pak,
                index -> new String(
                        Encryption.pad(index.replace("../../../\0", "../../../\0\0\0\0\0")
                                .getBytes(ISO_8859_1)),
                        ISO_8859_1));
        ContainerEdits.bytes(pak, bytes -> {
            int magic = bytes.limit() - ContainerEdits.FOOTER_TAIL;
            new Aes().encrypt(Encryption.of(Sample.KEY, null), bytes.slice((int) bytes.getLong(magic + 8), (int)
                    bytes.getLong(magic + 16)));
            bytes.put(magic - 1, (byte) 1);
        });

        Run.pakfs("ls", pak, "--key", Sample.hex(2)).failed(4, "does not match");
        Run.pakfs("ls", pak, "--key", Sample.hex(1)).failed(3, "layout is not supported");
    }

    @Test
    void aKeyInTheWrongPlaceIsNeverPrinted() {
        sample("a.pak").write();
        String key = Sample.hex(1);

        for (List<String> slip : List.of(
                List.of(key),
                List.of("--keys", key),
                List.of("--kye", key),
                List.of("-k0x" + key),
                List.of("--key 0x" + key),
                List.of("--kye=" + key),
                List.of("--cache-size", key),
                List.of("--key", key.substring(1)))) {
            Outcome outcome = Run.pakfs("ls", paks, slip);
            assertThat(outcome.code()).isIn(2, 4);
            assertThat(outcome.err()).hasLineCount(1).doesNotContain(key.substring(8, 20));
        }
        Run.pakfs("which", key, paks).failed(2, "looks like a key");
        Run.pakfs("mount", paks, "--key", key, key).failed(2, "looks like a key");
        Run.pakfs("mount", paks, temp, "--backend", "foo").failed(2, "'--backend'", "'foo'");
    }
}
