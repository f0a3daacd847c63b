package dev.pakfs.patch.inventory;

import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.vfs.io.Store;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What one run of pack, snapshot, diff or patch works with.
 *
 * @param store keeps compressed blocks between runs; null for none
 * @param trustsHashes whether a hash in a table of contents may stand for its chunk
 * @param notes takes whole lines that are shown after the result
 */
public record JobContext(
        BuildOptions options,
        int threads,
        @Nullable Store store,
        boolean trustsHashes,
        Meter meter,
        Consumer<String> notes) {

    /** Shows the progress of long tasks. */
    public interface Meter {
        Task start(String name, long totalBytes);
    }

    /** A task in progress. Any thread may report bytes to it. */
    public record Task(LongConsumer bytesDone, Runnable end) implements AutoCloseable {
        @Override
        public void close() {
            end.run();
        }
    }
}
