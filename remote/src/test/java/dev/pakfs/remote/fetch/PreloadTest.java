package dev.pakfs.remote.fetch;

import static dev.pakfs.remote.fetch.PieceLayout.PIECE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.pakfs.remote.Remote;
import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.StoredRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The source is a folder that is read through the disk cache, as a network share is. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PreloadTest {
    private static final int SIZE = 4 << 20;

    private final byte[] bytes = new byte[SIZE];

    @TempDir
    Path temp;

    private Path source;
    private Remote remote;
    private Folder folder;

    @AfterEach
    void close() {
        folder.close();
    }

    @Test
    void neighboursShareARequestWhateverTheirOrderInTheRun() throws IOException {
        Storage file = open(2L * SIZE);
        List<StoredRange> run = smallRanges(file);
        Collections.shuffle(run, new Random(1));

        preload(run);

        assertThat(remote.networkTotals().bytesReceived()).isEqualTo(SIZE);
        assertThat(file.bytes(0, SIZE)).isEqualTo(bytes);
        assertThat(remote.networkTotals().requests()).isEqualTo(1);
    }

    @Test
    void theStartOfARunFillsThreeQuartersOfTheCacheThoughItsFilesSharePieces() throws IOException {
        Storage file = open(SIZE);

        preload(smallRanges(file));

        assertThat(remote.networkTotals().bytesReceived()).isEqualTo(SIZE / 4 * 3);
        assertThat(file.bytes(0, SIZE / 4 * 3)).isEqualTo(Arrays.copyOf(bytes, SIZE / 4 * 3));
        assertThat(remote.networkTotals().requests()).isEqualTo(1);
    }

    @Test
    void whatLiesOutsideTheFileIsLeftOut() throws IOException {
        Storage file = open(SIZE);

        preload(List.of(
                new StoredRange(file, 5, 5),
                new StoredRange(file, 2L * SIZE, 3L * SIZE),
                new StoredRange(file, SIZE - 1, 2L * SIZE)));

        assertThat(remote.networkTotals().bytesReceived()).isEqualTo(PIECE_BYTES);
    }

    @Test
    void aFailureEndsThePreloadAndIsLeftToTheRead() throws IOException {
        Storage file = open(SIZE);
        Files.write(source, new byte[1]);

        preload(file.storedRanges());

        assertThatIOException().isThrownBy(() -> file.bytes(0, 1)).withMessageContaining("replaced");
    }

    private static void preload(List<StoredRange> run) {
        var ended = new CompletableFuture<Void>();
        Preload.start(run, () -> ended.complete(null));
        ended.join();
    }

    private static List<StoredRange> smallRanges(Storage file) {
        List<StoredRange> ranges = new ArrayList<>();
        for (long at = 0; at < SIZE; at += 256) {
            ranges.add(new StoredRange(file, at, at + 256));
        }
        return ranges;
    }

    private Storage open(long cacheSize) throws IOException {
        new Random(1).nextBytes(bytes);
        source = Files.write(Files.createDirectory(temp.resolve("share")).resolve("a.pak"), bytes);
        long modified = Files.getLastModifiedTime(source).toMillis();
        var member = new Folder.Member("a.pak", Folder.Kind.FILE, SIZE, modified, 0644, "");
        var options =
                new RemoteOptions(temp.resolve("cache"), OptionalLong.of(cacheSize), false, Duration.ofSeconds(5));
        remote = new Remote(options, warning -> {});
        folder = remote.open(source.getParent(), "", () -> List.of(member));
        return folder.open(member);
    }
}
