package dev.pakfs.game.source;

import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.OpenContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layer on its way to being opened, with all that it said on the way. Layers open in parallel, but report in order. */
final class LayerOpener {
    // Opening a remote index is mostly waiting.
    private static final int REMOTE_OPENINGS = 16;

    private final LayerSource found;
    private final List<String> warnings = new ArrayList<>();
    private Container.@Nullable Header header;
    private @Nullable Layer layer;
    private @Nullable PakfsException failure;

    private LayerOpener(LayerSource found) {
        this.found = found;
    }

    /** Opens all that was discovered, and adds those that fail to {@code unreadable}. */
    static List<OpenLayer> all(
            RefCounted<SourceLister> discovery,
            BuildOptions options,
            Dispatcher dispatcher,
            List<Build.Unreadable> unreadable) {
        List<LayerOpener> openings = new ArrayList<>();
        for (LayerSource layer : discovery.get().layers()) {
            openings.add(new LayerOpener(layer));
        }
        int threads = discovery.get().hasRemoteSources() ? Math.max(REMOTE_OPENINGS, Parallel.CORES) : Parallel.CORES;
        Parallel.forEach(openings.size(), threads, i -> openings.get(i).run(options.keys(), dispatcher));
        List<OpenLayer> layers = new ArrayList<>();
        for (LayerOpener opening : openings) {
            Layer layer = opening.layer;
            if (layer != null) {
                layers.add(new OpenLayer(opening.found, layer, RefCounted.of(layer.container()), discovery.retain()));
                opening.warnings.forEach(options.warnings());
            } else {
                unreadable.add(new Build.Unreadable(opening.found, opening.header, requireNonNull(opening.failure)));
            }
        }
        return layers;
    }

    private void run(KeyRing keys, Dispatcher dispatcher) {
        try {
            layer = found.open(new OpenContext(keys, dispatcher, warnings::add, said -> header = said));
        } catch (PakfsException e) {
            failure = e;
        }
    }
}
