package dev.pakfs.game;

import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.Container;
import dev.pakfs.vfs.Dispatcher;
import dev.pakfs.vfs.KeyRing;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.OpenContext;
import dev.pakfs.vfs.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layer on its way to being opened, with all that it said on the way. Layers open in parallel, but report in order. */
final class Opening {
    // Opening a remote index is mostly waiting.
    private static final int REMOTE_OPENINGS = 16;

    private final Found found;
    private final List<String> warnings = new ArrayList<>();
    private Container.@Nullable Header header;
    private @Nullable Layer layer;
    private @Nullable PakfsException failure;

    private Opening(Found found) {
        this.found = found;
    }

    /** Opens all that was discovered, and adds those that fail to {@code unreadable}. */
    static List<OpenLayer> all(
            Shared<Discovery> discovery,
            BuildOptions options,
            Dispatcher dispatcher,
            List<Build.Unreadable> unreadable) {
        List<Opening> openings = new ArrayList<>();
        for (Found layer : discovery.get().layers()) {
            openings.add(new Opening(layer));
        }
        int threads = discovery.get().hasRemoteSources() ? Math.max(REMOTE_OPENINGS, Parallel.CORES) : Parallel.CORES;
        Parallel.forEach(openings.size(), threads, i -> openings.get(i).run(options.keys(), dispatcher));
        List<OpenLayer> layers = new ArrayList<>();
        for (Opening opening : openings) {
            Layer layer = opening.layer;
            if (layer != null) {
                layers.add(new OpenLayer(opening.found, layer, Shared.of(layer.container()), discovery.retain()));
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
