package dev.pakfs.game.source;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.read.ReadStatistics;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The layers of some sources, opened, ordered and merged into one tree. A build that is made from another shares the
 * layers that have not changed, and the two may be closed in any order.
 */
public final class Build implements Closeable {
    // Opening a remote index is mostly waiting.
    private static final int REMOTE_OPENING_THREADS = 16;

    private final SourceSet sources;
    private final List<LayerSource> layers;
    // By the layers' versions.
    private final Map<Object, RefCounted<LayerOpener>> openers = new HashMap<>();
    private final List<Unreadable> unreadable = new ArrayList<>();
    private final List<String> mergeWarnings = new ArrayList<>();
    private final Tree tree;
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable PackageGraph packages;

    /** A container that could not be opened, and what it said of itself before that. */
    public record Unreadable(
            String name, Layer.Priority priority, Container.@Nullable Header header, PakfsException failure) {}

    /** It owns the sources, and closes them if it fails. {@code warnings} hears nothing that the build before said. */
    private Build(SourceSet sources, @Nullable Build before, Consumer<String> warnings) throws PakfsException {
        this.sources = sources;
        try {
            layers = LayerFinder.find(sources, before == null ? List.of() : before.layers);
            List<LayerOpener> added = openLayers(before == null ? Map.of() : before.openers);
            List<PakfsException> problems =
                    added.stream().flatMap(layer -> layer.problem().stream()).toList();
            if (before != null && !problems.isEmpty()) {
                throw PakfsException.all(problems);
            }
            added.stream().filter(layer -> layer.failure == null).forEach(layer -> layer.warnings.forEach(warnings));
            tree = NamelessEntries.merge(readableLayers(), sources.options().withWarnings(mergeWarnings::add));
            if (layers.isEmpty() && before == null && !sources.listings().isEmpty()) {
                warnings.accept(
                        "the patch changes only staged files, which no container holds. They show with --view build.");
            }
            mergeWarnings.stream()
                    .filter(line -> before == null || !before.mergeWarnings.contains(line))
                    .forEach(warnings);
        } catch (PakfsException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Opens the layers that are not open yet, and gives those. */
    private List<LayerOpener> openLayers(Map<Object, RefCounted<LayerOpener>> open) {
        List<LayerOpener> added = new ArrayList<>();
        for (LayerSource layer : layers) {
            RefCounted<LayerOpener> known = open.get(layer.version());
            if (known == null) {
                added.add(new LayerOpener(layer));
            }
            openers.put(layer.version(), known == null ? RefCounted.of(added.get(added.size() - 1)) : known.retain());
        }
        int threads = Math.max(TaskPool.CORES, sources.isRemote() ? REMOTE_OPENING_THREADS : 1);
        TaskPool.forEach(
                added.size(), threads, i -> added.get(i).open(sources.options().keys(), sources.dispatcher()));
        return added;
    }

    private List<Layer> readableLayers() {
        List<Layer> readable = new ArrayList<>();
        for (LayerSource layer : layers) {
            LayerOpener opened = requireNonNull(openers.get(layer.version())).get();
            if (opened.container != null) {
                readable.add(layer.toLayer(opened.container));
            } else {
                unreadable.add(
                        new Unreadable(layer.name(), layer.priority(), opened.header, requireNonNull(opened.failure)));
            }
        }
        return readable;
    }

    /** Goes on without the containers that cannot be opened, which the caller must then report. */
    public static Build openReadable(List<Source> sources, BuildOptions options) throws PakfsException {
        var build = new Build(SourceSet.list(sources, ListingMode.LAYERS, options), null, options.warnings());
        build.sources.dispatcher().reset();
        return build;
    }

    /** With the source's layers too, all of which must be readable. One that it has already is opened afresh. */
    public Build withSource(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException {
        return new Build(sources.with(source, moreKeys, warnings), this, warnings);
    }

    /** Without the one container of that name, or else without what {@link SourceSet#without} takes it for. */
    public Build withoutSource(Source source, Consumer<String> warnings) throws PakfsException {
        List<SourceFile> named = new ArrayList<>();
        for (LayerSource layer : layers) {
            if (layer.file() != null && layer.name().equals(Names.normalize(source.toString()))) {
                // Other sources may list the same file.
                sources.listings().stream()
                        .flatMap(listing -> listing.containerFiles().stream())
                        .filter(file -> file.location().fileId().equals(layer.id()))
                        .forEach(named::add);
            }
        }
        var next = new Build(
                named.isEmpty() ? sources.without(source) : sources.without(source, Set.of(), named), this, warnings);
        if (next.tree.layers().isEmpty()) {
            next.close();
            throw SourceSet.noLayerLeft(source);
        }
        return next;
    }

    public SourceSet sources() {
        return sources;
    }

    public Tree tree() {
        return tree;
    }

    /** Made when it is first asked for. */
    public synchronized PackageGraph packages() {
        if (packages == null) {
            packages = new PackageGraph(tree, sources.options().warnings());
        }
        return packages;
    }

    public List<Unreadable> unreadable() {
        return unreadable;
    }

    /** Since the build was opened. */
    public ReadStatistics statistics() {
        return sources.dispatcher().statistics();
    }

    /** The layers that list all their files, but lack the key to read some. */
    public List<PakfsException> missingKeys() {
        return tree.layers().stream()
                .flatMap(layer -> layer.container().missingKey().stream())
                .toList();
    }

    /** Where the engine would not load what we do, a line each. */
    public List<String> engineDifferences() {
        return layers.stream()
                .filter(layer -> layer.file() != null
                        && !layer.has(ContainerFiles.PAK)
                        && !ContainerFiles.isGlobalToc(layer.name()))
                .map(layer ->
                        layer.name() + ": the game would not load it, as no .pak of the same name lies beside it.")
                .toList();
    }

    /** Guards the containers and the loose folders. A folder of containers may take outputs, such as a patch. */
    public SourceGuard guard() {
        var guard = new SourceGuard();
        for (SourceListing listing : sources.listings()) {
            guard.withSource(listing, openers.containsKey(listing));
        }
        return guard;
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            sources.close();
            openers.values().forEach(RefCounted::close);
        }
    }
}
