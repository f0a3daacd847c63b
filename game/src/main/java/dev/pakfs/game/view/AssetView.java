package dev.pakfs.game.view;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.AccessRecord;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.game.log.Trace;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Preloadable;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.TreeView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What is in the containers, merged and decoded, for people and tools. */
public final class AssetView extends TreeView implements MountedView {
    private final Build build;
    private final Prefetcher.Mode mode;
    private final Prefetcher prefetcher;

    /** It owns the build. */
    public AssetView(Build build, Prefetcher.Mode mode) {
        super(build.tree());
        this.build = build;
        this.mode = mode;
        this.prefetcher =
                new Prefetcher(build.tree(), build::packages, build.sources().dispatcher(), mode);
    }

    @Override
    public String viewName() {
        return "assets";
    }

    @Override
    public SourceSet sources() {
        return build.sources();
    }

    @Override
    public List<AccessListener> listeners(AccessLogs recorder) {
        return recorder.isOn() ? List.of(new Opens(recorder), prefetcher) : List.of(prefetcher);
    }

    @Override
    public MountedView withSource(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException {
        return new AssetView(build.withSource(source, moreKeys, warnings), mode);
    }

    @Override
    public MountedView withoutSource(Source source, Consumer<String> warnings) throws PakfsException {
        return new AssetView(build.withoutSource(source, warnings), mode);
    }

    @Override
    public void checkOutput(Path output) throws PakfsException {
        build.guard().check(output);
    }

    @Override
    public void warmUp(BooleanSupplier timeToSpare) {
        // From a server it would fetch what nobody wants.
        if (!isRemote()) {
            WarmUp.run(build.tree(), sources().dispatcher(), timeToSpare);
        }
    }

    @Override
    public Runnable preload(Path log, Consumer<String> warnings) throws PakfsException {
        List<Integer> files = OpenOrder.read(log, build.packages(), warnings).files();
        return () -> {
            if (isRemote()) {
                files.forEach(this::fetchIntoDiskCache);
            }
            prefetcher.preload(files);
        };
    }

    private void fetchIntoDiskCache(int file) {
        try (Content content = build.tree().entry(file).open()) {
            if (content instanceof Preloadable remote) {
                remote.preload(0, content.size());
            }
        } catch (PakfsException e) {
            // The read that wants this file will meet the failure again, and report it.
        }
    }

    @Override
    public List<LayerStatus> layers() {
        List<LayerStatus> rows = new ArrayList<>();
        for (Layer layer : build.tree().layers()) {
            rows.add(
                    0,
                    new LayerStatus(
                            layer.name(),
                            layer.priority().value(),
                            layer.container().names().size()));
        }
        return rows;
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
            recorder.opened(() -> AccessRecord.of(build.tree(), file, build::packages), isFirst(file), thread);
        }

        @Override
        public void read(int file, int thread, long position, int length) {
            if (recorder.isTracing()) {
                recorder.read(
                        () -> AccessRecord.of(build.tree(), file, build::packages),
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
