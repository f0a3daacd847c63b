package dev.pakfs.asset.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFiles;
import dev.pakfs.vfs.tree.Tree;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class PrefetcherTest {
    private final Dispatcher dispatcher = new Dispatcher(16 << 20, 1, OodleDecompressor::new);

    @Test
    void itOutlivesAnUncheckedFailureAndEndsBeforeCloseReturns() throws Exception {
        var reading = new CountDownLatch(1);
        var finished = new AtomicBoolean();
        var names = new EntryNames("folder", "");
        names.add("bad");
        names.add("slow");
        var folder = new LooseFiles() {
            @Override
            public EntryNames names() {
                return names;
            }

            @Override
            public long size(int entry) {
                return 1;
            }

            @Override
            public long modified(int entry) {
                return 0;
            }

            @Override
            public Content open(int entry) {
                if (entry == 0) {
                    throw new IllegalStateException("a fault in a format");
                }
                reading.countDown();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
                finished.set(true);
                return Content.of(new byte[1]);
            }
        };
        Tree tree = Tree.merge(
                List.of(new Layer("folder", folder, new Layer.Priority(0, "", false), "")), false, warning -> {});

        try (dispatcher;
                var prefetcher = new Prefetcher(
                        tree, () -> new PackageGraph(tree, warning -> {}), dispatcher, Prefetcher.Mode.OFF)) {
            prefetcher.preload(List.of(tree.find("bad"), tree.find("slow")));
            assertThat(reading.await(10, TimeUnit.SECONDS)).isTrue();
        }

        assertThat(finished).isTrue();
    }
}
