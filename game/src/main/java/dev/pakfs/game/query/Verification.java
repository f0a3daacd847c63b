package dev.pakfs.game.query;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What came of decoding every entry of one layer, shadowed and nameless ones too, and checking its stored hashes.
 *
 * @param unhashed entries that decoded, but have no hash to check
 * @param unconfirmed entries that decoded under a key that nothing confirms
 * @param signature null if checking it failed
 */
public record Verification(
        Layer layer,
        int entries,
        long bytes,
        int unhashed,
        int unconfirmed,
        Container.@Nullable SignatureCheck signature,
        List<Failure> failures) {

    /** One entry that is not sound, or the index or the signature if the path is empty. */
    public record Failure(String path, PakfsException cause) {}

    /** The decoded size of all that {@link #of} reads. */
    public static long bytesIn(Layer layer) {
        Container container = layer.container();
        return IntStream.range(0, container.names().size())
                .mapToLong(container::size)
                .sum();
    }

    /** Runs on all cores. {@code progress} hears of bytes done, from any thread. */
    public static Verification of(Layer layer, LongConsumer progress) {
        var entries = new AtomicInteger();
        var unhashed = new AtomicInteger();
        var unconfirmed = new AtomicInteger();
        var failures = new ConcurrentLinkedQueue<Failure>();
        try {
            layer.container().verifyIndex();
        } catch (PakfsException e) {
            failures.add(new Failure("", e));
        }
        Container.SignatureCheck signature = null;
        try {
            signature = layer.container().verifySignature();
        } catch (PakfsException e) {
            failures.add(new Failure("", e));
        }
        TaskPool.forEach(layer.container().names().size(), TaskPool.CORES, index -> {
            var entry = new Entry(layer, index);
            if (entry.isDeleteRecord()) {
                return;
            }
            entries.incrementAndGet();
            try {
                Container.Assurance assurance = entry.verify();
                unhashed.addAndGet(assurance == Container.Assurance.NO_HASH ? 1 : 0);
                unconfirmed.addAndGet(assurance == Container.Assurance.KEY_UNCONFIRMED ? 1 : 0);
            } catch (PakfsException e) {
                failures.add(new Failure(entry.path(), e.reading(entry.path())));
            }
            progress.accept(entry.size());
        });
        List<Failure> sorted =
                failures.stream().sorted(Comparator.comparing(Failure::path)).toList();
        return new Verification(
                layer, entries.get(), bytesIn(layer), unhashed.get(), unconfirmed.get(), signature, sorted);
    }

    public boolean passed() {
        return failures.isEmpty() && unconfirmed == 0;
    }
}
