package dev.pakfs.game.view;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.AccessRecord;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.game.log.Trace;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.remote.fetch.Preload;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Preloadable;
import dev.pakfs.vfs.io.StoredRange;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.ViewNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What is in the containers, merged and decompressed, for people and tools: as stored, decoded or in the legacy layout. */
public final class AssetView implements MountedView {
    private final Build build;
    private final ViewSettings settings;
    private final ContentView files;
    private final Prefetcher.Mode mode;
    private final Prefetcher prefetcher;

    /** It owns the build. */
    public AssetView(Build build, Prefetcher.Mode mode) {
        this(build, ViewSettings.stored(), mode);
    }

    /** It owns the build. */
    public AssetView(Build build, ViewSettings settings, Prefetcher.Mode mode) {
        this.settings = settings;
        this.files = settings.open(build);
        this.build = build;
        this.mode = mode;
        this.prefetcher =
                new Prefetcher(build.tree(), build::packages, build.sources().dispatcher(), mode);
    }

    @Override
    public String viewName() {
        return settings.form().toString();
    }

    @Override
    public SourceSet sources() {
        return build.sources();
    }

    @Override
    public List<AccessListener> listeners(AccessLogs recorder) {
        AccessListener prefetching = (file, thread) -> prefetcher.opened(files.storedFile(file), thread);
        return recorder.isOn() ? List.of(new Opens(recorder), prefetching) : List.of(prefetching);
    }

    @Override
    public MountedView withSource(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException {
        return new AssetView(build.withSource(source, moreKeys, warnings), settings, mode);
    }

    @Override
    public MountedView withoutSource(Source source, Consumer<String> warnings) throws PakfsException {
        return new AssetView(build.withoutSource(source, warnings), settings, mode);
    }

    @Override
    public void checkOutput(Path output) throws PakfsException {
        build.guard().check(output);
    }

    @Override
    public Optional<WarmUp> warmUp() {
        // From a server it would fetch what nobody wants.
        return isRemote()
                ? Optional.empty()
                : Optional.of(WarmUp.of(build.tree(), sources().dispatcher()));
    }

    @Override
    public Runnable preload(Path log, Consumer<String> warnings) throws PakfsException {
        List<Integer> recorded = OpenOrder.read(log, build.packages(), warnings).files();
        // The headers that were read to understand the log are part of starting.
        sources().dispatcher().reset();
        Runnable decode = () -> prefetcher.preload(recorded);
        // Decoding waits for the download. It would otherwise overtake it, and ask the server for one file at a time.
        return isRemote() ? () -> Preload.start(storedRanges(recorded), decode) : decode;
    }

    private List<StoredRange> storedRanges(List<Integer> recorded) {
        List<StoredRange> ranges = new ArrayList<>();
        for (int file : recorded) {
            try (Content content = build.tree().entry(file).open()) {
                if (content instanceof Preloadable stored) {
                    ranges.addAll(stored.storedRanges());
                }
            } catch (PakfsException e) {
                // The read that wants this file will meet the failure again, and report it.
            }
        }
        return ranges;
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
    public int nodeLimit() {
        return files.nodeLimit();
    }

    @Override
    public ViewNode node(int node) {
        return files.node(node);
    }

    @Override
    public boolean isFolder(int node) {
        return files.isFolder(node);
    }

    @Override
    public String path(int node) {
        return files.path(node);
    }

    @Override
    public int parent(int node) {
        return files.parent(node);
    }

    @Override
    public byte[] name(int node) {
        return files.name(node);
    }

    @Override
    public int childCount(int folder) throws PakfsException {
        return files.childCount(folder);
    }

    @Override
    public int child(int folder, int index) throws PakfsException {
        return files.child(folder, index);
    }

    @Override
    public int lookup(int folder, byte[] name) throws PakfsException {
        return files.lookup(folder, name);
    }

    @Override
    public Totals totals() throws PakfsException {
        return files.totals();
    }

    @Override
    public void close() {
        prefetcher.close();
        build.close();
    }

    /** Logs an open of a generated file as one of the stored file that it is made from. */
    private final class Opens implements AccessListener {
        private final AccessLogs recorder;
        private final BitSet seen = new BitSet();

        Opens(AccessLogs recorder) {
            this.recorder = recorder;
        }

        @Override
        public void opened(int file, int thread) {
            int stored = files.storedFile(file);
            recorder.opened(() -> AccessRecord.of(build.tree(), stored, build::packages), isFirst(stored), thread);
        }

        @Override
        public void read(int file, int thread, long position, int length) {
            if (wantsReads(file)) {
                recorder.read(
                        () -> AccessRecord.of(build.tree(), file, build::packages),
                        new Trace.Read(null, position, length, false),
                        thread);
            }
        }

        /** An offset in a generated file means nothing in the stored one. */
        @Override
        public boolean wantsReads(int file) {
            return recorder.isTracing() && files.node(file).entry().isPresent();
        }

        private synchronized boolean isFirst(int file) {
            boolean first = !seen.get(file);
            seen.set(file);
            return first;
        }
    }
}
