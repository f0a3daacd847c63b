package dev.pakfs.vfs.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostFileTest {
    @TempDir
    Path folder;

    private Path path;
    private HostFile file;

    @BeforeEach
    void open() throws IOException {
        path = Files.writeString(folder.resolve("a.pak"), "old bytes");
        Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000));
        file = HostFile.open(path, "a.pak");
    }

    @AfterEach
    void close() {
        file.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"new bytes", "new", ""})
    void failsOnceTheFileIsOverwrittenInPlace(String text) throws IOException {
        Files.writeString(path, text);

        assertThatThrownBy(() -> file.bytes(0, 3)).hasMessageContaining("a.pak: the file changed");
    }

    @Test
    void failsIfItIsOverwrittenAndThenDeleted() throws IOException {
        Files.delete(Files.writeString(path, "new bytes"));

        assertThatThrownBy(() -> file.bytes(0, 3)).hasMessageContaining("a.pak: the file changed");
    }

    @Test
    void failsIfItIsOverwrittenUnderAnotherName() throws IOException {
        Path moved = Files.move(path, folder.resolve("b"));
        assertThat(file.bytes(0, 3)).asString(UTF_8).isEqualTo("old");
        Files.writeString(moved, "new bytes");

        assertThatThrownBy(() -> file.bytes(0, 3)).hasMessageContaining("a.pak: the file changed");
    }

    @Test
    void goesOnFailingWhenItsOldTimeIsPutBack() throws IOException {
        Files.writeString(path, "new bytes");
        assertThatThrownBy(() -> file.bytes(0, 3)).hasMessageContaining("a.pak: the file changed");
        Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000));

        assertThatThrownBy(() -> file.bytes(0, 3)).hasMessageContaining("a.pak: the file changed");
    }

    @Test
    void anInterruptedThreadReadsOnAndStaysInterrupted() throws IOException {
        Thread.currentThread().interrupt();
        byte[] bytes = file.bytes(0, 3);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(bytes).asString(UTF_8).isEqualTo("old");
    }

    @Test
    void staysClosed() {
        file.close();

        assertThatThrownBy(() -> file.bytes(0, 3)).isInstanceOf(PakfsException.class);
    }

    @Test
    void keepsItsOldBytesWhenAnotherFileTakesItsName() throws IOException {
        Files.move(Files.writeString(folder.resolve("b"), "new bytes"), path, StandardCopyOption.REPLACE_EXISTING);

        assertThat(file.bytes(0, 9)).asString(UTF_8).isEqualTo("old bytes");
    }
}
