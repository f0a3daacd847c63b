package dev.pakfs.game.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
    void everyCharsetAndLineEndGivesTheSameLines(String charset) throws IOException {
        String text = "\u201Ccaf\u00E9\u201D\n\n" + "x".repeat(20_000) + "\nend\n";
        for (String end : List.of("\n", "\r\n", "\r", "\r\r\n")) {
            assertThat(TextFile.read(saved(("a" + text).replace("\n", end).getBytes(charset)), 1 << 20))
                    .isEqualTo("a" + text);
        }
    }

    @Test
    void aLineThatIsCutInsideALetterSpoilsNoOther() throws IOException {
        byte[] whole = "地图\n地图".getBytes(UTF_8);

        assertThat(TextFile.read(saved(Arrays.copyOf(whole, whole.length - 1)), 100))
                .startsWith("地图\n");
    }

    @Test
    void aTextOrLineOverItsLimitIsRefused() throws IOException {
        Path file = saved("12345\n123456\n".getBytes(UTF_8));
        List<String> lines = new ArrayList<>();

        assertThatThrownBy(() -> TextFile.forEachLine(file, 5, lines::add))
                .hasMessageContaining("a line of over 5 characters");
        assertThat(lines).containsExactly("12345");
        assertThatThrownBy(() -> TextFile.read(file, 10)).hasMessageContaining("it has over 10 characters");
    }

    private Path saved(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("text"), bytes);
    }
}
