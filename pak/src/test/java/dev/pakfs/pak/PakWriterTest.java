package dev.pakfs.pak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.testing.InMemoryStorage;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@link PakWriter} writes, {@link Pak} reads back. */
class PakWriterTest {
    private static final AesKey KEY = new AesKey("k".repeat(32).getBytes(UTF_8));
    private static final Map<String, String> FILES =
            Map.of("G/empty", "", "G/Config/地图.ini", "short", "G/several blocks", "0123456789".repeat(20_000));

    private final Dispatcher dispatcher = new Dispatcher(1 << 20, 1, OodleDecompressor::new);

    @TempDir
    private Path temp;

    @AfterEach
    void closeDispatcher() {
        dispatcher.close();
    }

    @ParameterizedTest
    @EnumSource(PakVersion.class)
    void everyVersionKeepsNamesAndBytes(PakVersion version) throws IOException {
        Codec codec = PakWriter.canName(version, Codec.ZLIB) ? Codec.ZLIB : Codec.NONE;
        try (Pak pak = open(write(version, WriteOptions.DEFAULT.withCodec(codec)), KeyRing.EMPTY)) {
            assertThat(pak.layout().version()).isEqualTo(version);
            assertThat(textsOf(pak)).isEqualTo(FILES);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ECB", "CTR"})
    void anEncryptedPakShowsNothingWithoutItsKey(CipherMode cipher) throws IOException {
        Path file = write(PakVersion.V15, WriteOptions.DEFAULT.withKey(cipher, KEY, KeyGuid.DEFAULT));

        assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain("several blocks", "0123456789");
        assertThatThrownBy(() -> open(file, KeyRing.EMPTY).close())
                .isInstanceOfSatisfying(
                        PakfsException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(PakfsException.Kind.KEY));
        try (Pak pak = open(file, new KeyRing(List.of(new KeyRing.Key(null, KEY))))) {
            assertThat(textsOf(pak)).isEqualTo(FILES);
        }
    }

    @Test
    void aChangedByteFailsTheVerificationOfItsEntryAlone() throws IOException {
        Path file = write(PakVersion.V11, WriteOptions.DEFAULT);
        ContainerEdits.replace(file, "short", "shirt");

        try (Pak pak = open(file, KeyRing.EMPTY)) {
            for (int entry = 0; entry < FILES.size(); entry++) {
                int number = entry;
                if (pak.names().path(entry).endsWith(".ini")) {
                    assertThatThrownBy(() -> pak.verify(number)).hasMessageContaining("SHA-1");
                } else {
                    pak.verify(entry);
                }
            }
        }
    }

    @Test
    void aPakThatIsNotCommittedLeavesNoFile() throws IOException {
        try (var writer =
                new PakWriter(temp.resolve("a.pak"), PakWriter.Layout.of(PakVersion.V11), WriteOptions.DEFAULT)) {
            writer.add("a", Content.of(new byte[10]));
        }
        assertThat(temp).isEmptyDirectory();
    }

    private Path write(PakVersion version, WriteOptions options) throws IOException {
        Path file = temp.resolve("a.pak");
        try (var writer = new PakWriter(file, PakWriter.Layout.of(version), options)) {
            for (var each : FILES.entrySet()) {
                writer.add(each.getKey(), Content.of(each.getValue().getBytes(UTF_8)));
            }
            writer.commit();
        }
        return file;
    }

    private Pak open(Path file, KeyRing keys) throws IOException {
        var context =
                new OpenContext(keys, dispatcher, warning -> assertThat(warning).isNull(), header -> {});
        return Pak.open(new InMemoryStorage("a.pak", Files.readAllBytes(file)), context);
    }

    private static Map<String, String> textsOf(Pak pak) throws IOException {
        Map<String, String> texts = new HashMap<>();
        for (int entry = 0; entry < pak.names().size(); entry++) {
            try (Content content = pak.open(entry)) {
                texts.put(pak.names().path(entry), new String(content.bytes(0, (int) content.size()), UTF_8));
            }
        }
        return texts;
    }
}
