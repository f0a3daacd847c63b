package dev.pakfs.game.source;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.view.WarmUp;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Preloadable;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.read.ReadStatistics;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The layers of some sources, ordered and merged into one tree, with the one dispatcher that serves their reads. A build
 * that is made from another shares what has not changed, and the two may be closed in any order.
 */
public final class Build implements Closeable {
    private final List<OpenLayer> layers;
    private final List<LayerSource> found;
    private final List<Unreadable> unreadable;
    private final Tree tree;
    private final RefCounted<Dispatcher> shared;
    private final Dispatcher dispatcher;
    private final BuildOptions options;
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable PackageGraph packages;

    /** A container that could not be opened, and what it said of itself before that. */
    public record Unreadable(LayerSource found, Container.@Nullable Header header, PakfsException failure) {}

    /** It owns the layers and the dispatcher, and closes them if it fails. */
    private Build(
            List<OpenLayer> layers,
            List<Unreadable> unreadable,
            RefCounted<Dispatcher> dispatcher,
            BuildOptions options)
            throws PakfsException {
        this.layers = layers;
        this.unreadable = unreadable;
        this.shared = dispatcher;
        this.dispatcher = dispatcher.get();
        this.options = options;
        this.found = new ArrayList<>();
        List<Layer> merged = new ArrayList<>();
        for (OpenLayer layer : layers) {
            found.add(layer.found());
            merged.add(layer.layer());
        }
        for (Unreadable layer : unreadable) {
            found.add(layer.found);
        }
        try {
            this.tree = NamelessEntries.merge(merged, options, project(found));
        } catch (PakfsException e) {
            close(layers, dispatcher);
            throw e;
        }
    }

    /** Goes on without the containers that cannot be opened, which the caller must then report. */
    public static Build openReadable(List<Source> sources, BuildOptions options) throws PakfsException {
        try (RefCounted<SourceLister> discovery = RefCounted.of(new SourceLister(sources, options, List.of()))) {
            var dispatcher =
                    new Dispatcher(options.cacheSize(), options.readAhead() ? Parallel.CORES : 1, options.oodle());
            List<Unreadable> unreadable = new ArrayList<>();
            List<OpenLayer> layers = LayerOpener.all(discovery, options, dispatcher, unreadable);
            var build = new Build(layers, unreadable, RefCounted.of(dispatcher), options);
            dispatcher.reset();
            return build;
        }
    }

    /** With the source's layers too, all of which must be readable. One that it has already is opened afresh. */
    public Build plus(Source source, KeyRing moreKeys) throws PakfsException {
        List<KeyRing.Key> keys = new ArrayList<>(options.keys().keys());
        keys.addAll(moreKeys.keys());
        BuildOptions wider = options.withKeys(new KeyRing(keys));
        wider.remote().forgetVersions();
        List<Unreadable> failed = new ArrayList<>();
        List<OpenLayer> added;
        try (RefCounted<SourceLister> discovery = RefCounted.of(new SourceLister(List.of(source), wider, found))) {
            added = LayerOpener.all(discovery, wider, dispatcher, failed);
        }
        List<PakfsException> failures =
                new ArrayList<>(failed.stream().map(Unreadable::failure).toList());
        added.forEach(layer -> layer.layer().container().missingKey().ifPresent(failures::add));
        if (!failures.isEmpty()) {
            added.forEach(OpenLayer::close);
            throw PakfsException.all(failures);
        }
        Set<Path> replaced = added.stream().map(layer -> layer.found().place()).collect(Collectors.toSet());
        List<OpenLayer> all = retained(layer -> !replaced.contains(layer.found().place()));
        all.addAll(added);
        List<Unreadable> left = unreadable.stream()
                .filter(layer -> !replaced.contains(layer.found.place()))
                .toList();
        return new Build(all, left, shared.retain(), wider);
    }

    /** Without the layers at or below a place, of a container's stem, or of a name. Their files may be gone. */
    public Build minus(Source source) throws PakfsException {
        long dropped = layers.stream().filter(layer -> layer.isNamedBy(source)).count();
        if (dropped == 0) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    source,
                    "no layer comes from there",
                    "See pakfs status for the layers");
        } else if (dropped == layers.size()) {
            throw new PakfsException(PakfsException.Kind.USAGE, source, "no layer would be left", "Unmount instead");
        }
        return new Build(retained(layer -> !layer.isNamedBy(source)), unreadable, shared.retain(), options);
    }

    private List<OpenLayer> retained(Predicate<OpenLayer> kept) {
        return new ArrayList<>(
                layers.stream().filter(kept).map(OpenLayer::retain).toList());
    }

    /** Readies the read path, and goes on for as long as {@code timeToSpare} holds. It leaves no trace in the statistics. */
    public void warmUp(BooleanSupplier timeToSpare) {
        // From a server it would fetch what nobody wants.
        if (!isRemote()) {
            WarmUp.run(tree, dispatcher, timeToSpare);
        }
    }

    /** Whether a read may wait for a server. */
    public boolean isRemote() {
        for (LayerSource layer : found) {
            if (!layer.origin().equals(Origin.HOST)) {
                return true;
            }
        }
        return false;
    }

    /** Starts to fetch the stored bytes of the remote ones among these files into the disk cache, in order. */
    public void preload(List<Integer> files) {
        for (int file : isRemote() ? files : List.<Integer>of()) {
            try (Content content = tree.entry(file).open()) {
                if (content instanceof Preloadable distant) {
                    distant.preload(0, content.size());
                }
            } catch (PakfsException e) {
                // The read that wants this file will meet the failure again, and has someone to tell.
            }
        }
    }

    public Tree tree() {
        return tree;
    }

    /** Made when it is first asked for. */
    public synchronized PackageGraph packages() {
        if (packages == null) {
            packages = new PackageGraph(tree, options.warnings());
        }
        return packages;
    }

    /** To be told of opens, and closed before the build. */
    public Prefetcher prefetcher(Prefetcher.Mode mode) {
        return new Prefetcher(tree, this::packages, dispatcher, mode);
    }

    public List<Unreadable> unreadable() {
        return unreadable;
    }

    /** Since the build was opened. */
    public ReadStatistics statistics() {
        return dispatcher.statistics();
    }

    /** The layers that list all their files, but lack the key to read some. */
    public List<PakfsException> missingKeys() {
        List<PakfsException> missing = new ArrayList<>();
        for (Layer layer : tree.layers()) {
            layer.container().missingKey().ifPresent(missing::add);
        }
        return missing;
    }

    /** Where the engine would not load what we do, a line each. */
    public List<String> engineDifferences() {
        List<String> lines = new ArrayList<>();
        for (LayerSource layer : found) {
            if (layer.kind() == LayerSource.Kind.IOSTORE
                    && !layer.path().toFile().getName().equalsIgnoreCase("global.utoc")
                    && ContainerFiles.find(layer.origin(), layer.path(), ContainerFiles.PAK)
                            .isEmpty()) {
                lines.add(layer.name() + ": the game would not load it, as no .pak of the same name lies beside it.");
            }
        }
        return lines;
    }

    /** What outputs must stay clear of. */
    public SourceGuard guard() {
        return new SourceGuard(found);
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            close(layers, shared);
        }
    }

    /** The game's folder, as far as the places of its containers tell. */
    private static String project(List<LayerSource> found) {
        for (LayerSource layer : found) {
            List<String> segments = Names.segments(layer.path().toString());
            int content = Collections.lastIndexOfSubList(
                    Names.segments(Names.fold(layer.path().toString())), List.of("content", "paks"));
            if (content > 0 && !segments.get(content - 1).equalsIgnoreCase("Engine")) {
                return segments.get(content - 1);
            }
        }
        return "Game";
    }

    private static void close(List<OpenLayer> layers, RefCounted<Dispatcher> dispatcher) {
        // Servers go first, since that ends the retries which a worker may be waiting in.
        for (OpenLayer layer : layers) {
            layer.discovery().close();
        }
        dispatcher.close();
        for (OpenLayer layer : layers) {
            layer.container().close();
        }
    }
}
