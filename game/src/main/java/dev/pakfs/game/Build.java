package dev.pakfs.game;

import dev.pakfs.asset.PackageGraph;
import dev.pakfs.asset.Prefetcher;
import dev.pakfs.vfs.Container;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.Dispatcher;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Preloadable;
import dev.pakfs.vfs.ReadStatistics;
import dev.pakfs.vfs.Tree;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The layers of some sources, ordered and merged into one tree, with the one dispatcher that serves their reads. */
public final class Build implements Closeable {
    // Opening a remote index is mostly waiting.
    private static final int REMOTE_OPENINGS = 16;

    private final Discovery discovery;
    private final List<Found> found;
    private final List<Unreadable> unreadable;
    private final Tree tree;
    private final Dispatcher dispatcher;
    private final Consumer<String> warnings;
    private @Nullable PackageGraph packages;

    /** A container that could not be opened, and what it said of itself before that. */
    public record Unreadable(Found found, Container.@Nullable Header header, PakfsException failure) {}

    private Build(
            Discovery discovery,
            List<Found> found,
            List<Unreadable> unreadable,
            Tree tree,
            Dispatcher dispatcher,
            Consumer<String> warnings) {
        this.warnings = warnings;
        this.discovery = discovery;
        this.found = found;
        this.unreadable = unreadable;
        this.tree = tree;
        this.dispatcher = dispatcher;
    }

    /** Goes on without the containers that cannot be opened, which the caller must then report. */
    public static Build openReadable(List<Source> sources, BuildOptions options) throws PakfsException {
        var discovery = new Discovery(sources, options);
        List<Found> found = discovery.layers();
        var dispatcher = new Dispatcher(options.cacheSize(), options.readAhead() ? Parallel.CORES : 1, options.oodle());
        List<Opening> openings = new ArrayList<>();
        for (Found layer : found) {
            openings.add(new Opening(layer));
        }
        int threads = discovery.hasRemoteSources() ? Math.max(REMOTE_OPENINGS, Parallel.CORES) : Parallel.CORES;
        Parallel.forEach(openings.size(), threads, i -> openings.get(i).run(options.keys(), dispatcher));
        List<Layer> layers = new ArrayList<>();
        List<Unreadable> unreadable = new ArrayList<>();
        for (Opening opening : openings) {
            opening.report(layers, unreadable, options.warnings());
        }
        Tree tree;
        try {
            tree = Nameless.merge(layers, options, project(found));
        } catch (PakfsException e) {
            close(layers, dispatcher, discovery);
            throw e;
        }
        dispatcher.reset();
        return new Build(discovery, found, unreadable, tree, dispatcher, options.warnings());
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
        return discovery.hasRemoteSources();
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
            packages = new PackageGraph(tree, warnings);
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
        for (Found layer : found) {
            if (layer.kind() == Found.Kind.IOSTORE
                    && !layer.path().toFile().getName().equalsIgnoreCase("global.utoc")
                    && Companions.find(layer.origin(), layer.path(), Companions.PAK)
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
        close(tree.layers(), dispatcher, discovery);
    }

    /** The game's folder, as far as the places of its containers tell. */
    private static String project(List<Found> found) {
        for (Found layer : found) {
            List<String> segments = Names.segments(layer.path().toString());
            int content = Collections.lastIndexOfSubList(
                    Names.segments(Names.fold(layer.path().toString())), List.of("content", "paks"));
            if (content > 0 && !segments.get(content - 1).equalsIgnoreCase("Engine")) {
                return segments.get(content - 1);
            }
        }
        return "Game";
    }

    private static void close(List<Layer> layers, Dispatcher dispatcher, Discovery discovery) {
        // First, since that ends the retries which a worker may be waiting in.
        discovery.close();
        dispatcher.close();
        for (Layer layer : layers) {
            layer.container().close();
        }
    }
}
