package dev.pakfs.game.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class LogFileTest {
    @TempDir
    Path folder;

    @Test
    void noLineIsDroppedWhenReadersOutrunTheWriter() throws IOException {
        try (var log = new LogFile(folder.resolve("log"))) {
            log.start();
            IntStream.range(0, 300_000)
                    .forEach(i -> log.add(text -> text.append(i).append('\n')));
        }

        assertThat(Files.readAllLines(folder.resolve("log")))
                .isEqualTo(IntStream.range(0, 300_000).mapToObj(String::valueOf).toList());
    }

    @Test
    void aLineThatCannotBeWordedIsReportedAndStopsNoReader() throws IOException {
        var log = new LogFile(folder.resolve("log"));
        try (log) {
            log.start();
            IntStream.range(0, 200_000).forEach(i -> log.add(text -> text.deleteCharAt(-1)));
        }

        assertThat(log.failure()).isPresent();
    }

    @Test
    void aLogThatNeverStartsLeavesThingsAsTheyWere() throws IOException {
        Path earlier = Files.writeString(folder.resolve("earlier"), "yesterday's run");

        new LogFile(earlier).close();
        new LogFile(folder.resolve("new")).close();

        assertThat(earlier).hasContent("yesterday's run");
        assertThat(folder.resolve("new")).doesNotExist();
    }
}
