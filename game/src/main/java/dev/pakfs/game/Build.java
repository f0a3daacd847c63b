package dev.pakfs.game;

import dev.pakfs.vfs.Container;
import dev.pakfs.vfs.Dispatcher;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.ReadStatistics;
import dev.pakfs.vfs.Tree;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The layers of some sources, ordered and merged into one tree, with the one dispatcher that serves their reads. */
public final class Build implements Closeable {
    private final List<Found> found;
    private final List<Unreadable> unreadable;
    private final Tree tree;
    private final Dispatcher dispatcher;

    /** A container that could not be opened, and what it said of itself before that. */
    public record Unreadable(Found found, Container.@Nullable Header header, PakfsException failure) {}

    private Build(List<Found> found, List<Unreadable> unreadable, Tree tree, Dispatcher dispatcher) {
        this.found = found;
        this.unreadable = unreadable;
        this.tree = tree;
        this.dispatcher = dispatcher;
    }

    /** Goes on without the containers that cannot be opened, which the caller must then report. */
    public static Build openReadable(List<Source> sources, BuildOptions options) throws PakfsException {
        List<Found> found = Discovery.of(sources, options.warnings());
        var dispatcher = new Dispatcher(options.cacheSize(), options.readAhead() ? Parallel.CORES : 1, options.oodle());
        List<Opening> openings = new ArrayList<>();
        for (Found layer : found) {
            openings.add(new Opening(layer));
        }
        Parallel.forEach(openings.size(), i -> openings.get(i).run(options.keys(), dispatcher));
        List<Layer> layers = new ArrayList<>();
        List<Unreadable> unreadable = new ArrayList<>();
        for (Opening opening : openings) {
            opening.report(layers, unreadable, options.warnings());
        }
        try {
            Nameless.recover(layers, options.knownPaths());
        } catch (PakfsException e) {
            close(layers, dispatcher);
            throw e;
        }
        Tree tree = Tree.merge(layers, options.showNameless(), options.warnings());
        if (!options.showNameless()) {
            Nameless.warn(tree, options.warnings());
        }
        dispatcher.reset();
        return new Build(found, unreadable, tree, dispatcher);
    }

    /** Readies the read path, and goes on for as long as {@code timeToSpare} holds. It leaves no trace in the statistics. */
    public void warmUp(BooleanSupplier timeToSpare) {
        WarmUp.run(tree, dispatcher, timeToSpare);
    }

    public Tree tree() {
        return tree;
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
                    && Companions.find(layer.path(), Companions.PAK).isEmpty()) {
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
        close(tree.layers(), dispatcher);
    }

    private static void close(List<Layer> layers, Dispatcher dispatcher) {
        dispatcher.close();
        for (Layer layer : layers) {
            layer.container().close();
        }
    }
}
