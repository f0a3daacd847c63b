package dev.pakfs.game.view;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.AccessRecord;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.game.log.Trace;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.Source;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.ReadStatistics;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What is in the containers, merged and decoded, for people and tools. */
public final class AssetView implements MountedView {
    private final Build build;
    private final Prefetcher.Mode mode;
    private final Prefetcher prefetcher;

    /** It owns the build. */
    public AssetView(Build build, Prefetcher.Mode mode) {
        this.build = build;
        this.mode = mode;
        this.prefetcher = build.prefetcher(mode);
    }

    @Override
    public Tree tree() {
        return build.tree();
    }

    @Override
    public List<AccessListener> listeners(AccessLogs recorder) {
        return recorder.isOn() ? List.of(new Opens(recorder), prefetcher) : List.of(prefetcher);
    }

    @Override
    public MountedView plus(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException {
        return new AssetView(build.plus(source, moreKeys), mode);
    }

    @Override
    public MountedView minus(Source source, Consumer<String> warnings) throws PakfsException {
        return new AssetView(build.minus(source), mode);
    }

    @Override
    public void checkOutput(Path output) throws PakfsException {
        build.guard().check(output);
    }

    @Override
    public boolean isRemote() {
        return build.isRemote();
    }

    @Override
    public void warmUp(BooleanSupplier timeToSpare) {
        build.warmUp(timeToSpare);
    }

    @Override
    public Runnable preload(Path log, Consumer<String> warnings) throws PakfsException {
        List<Integer> files = OpenOrder.read(log, build.packages(), warnings).files();
        return () -> {
            build.preload(files);
            prefetcher.preload(files);
        };
    }

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (Layer layer : tree().layers()) {
            rows.add(
                    0,
                    new Row(
                            layer.name(),
                            layer.priority().value(),
                            layer.container().names().size()));
        }
        return rows;
    }

    @Override
    public ReadStatistics statistics() {
        return build.statistics();
    }

    @Override
    public Prefetcher.Statistics prefetched() {
        return prefetcher.statistics();
    }

    @Override
    public List<String> shortcomings() {
        return build.unreadable().stream()
                .map(skipped -> "left out " + skipped.failure().getMessage())
                .toList();
    }

    @Override
    public void close() {
        prefetcher.close();
        build.close();
    }

    private final class Opens implements AccessListener {
        private final AccessLogs recorder;
        private final BitSet seen = new BitSet();

        Opens(AccessLogs recorder) {
            this.recorder = recorder;
        }

        @Override
        public void opened(int file, int thread) {
            recorder.opened(() -> AccessRecord.of(tree(), file, build::packages), isFirst(file), thread);
        }

        @Override
        public void read(int file, int thread, long position, int length) {
            if (recorder.isTracing()) {
                recorder.read(
                        () -> AccessRecord.of(tree(), file, build::packages),
                        new Trace.Read(null, position, length, false),
                        thread);
            }
        }

        @Override
        public boolean wantsReads(int file) {
            return recorder.isTracing();
        }

        private synchronized boolean isFirst(int file) {
            boolean first = !seen.get(file);
            seen.set(file);
            return first;
        }
    }
}
