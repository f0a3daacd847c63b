package dev.pakfs.patch.inventory;

import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.vfs.io.Store;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the commands of this module work with.
 *
 * @param store of compressed blocks; null for none
 * @param trustsHashes whether a hash in a table of contents stands for its chunk
 * @param notes takes whole lines about the result
 */
public record PackContext(
        BuildOptions options,
        int threads,
        @Nullable Store store,
        boolean trustsHashes,
        Meter meter,
        Consumer<String> notes) {

    /** Shows how far a stage has come. */
    public interface Meter {
        Stage start(String task, long totalBytes);
    }

    /** Any thread may add bytes. */
    public record Stage(LongConsumer bytes, Runnable end) implements AutoCloseable {
        @Override
        public void close() {
            end.run();
        }
    }
}
