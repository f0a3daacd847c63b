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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One layer on its way to being opened, with all that it said on the way. Layers open in parallel, but report in order. */
final class Opening {
    private final Found found;
    private final List<String> warnings = new ArrayList<>();
    private Container.@Nullable Header header;
    private @Nullable Layer layer;
    private @Nullable PakfsException failure;

    Opening(Found found) {
        this.found = found;
    }

    void run(KeyRing keys, Dispatcher dispatcher) {
        try {
            layer = found.open(new OpenContext(keys, dispatcher, warnings::add, said -> header = said));
        } catch (PakfsException e) {
            failure = e;
        }
    }

    void report(List<Layer> layers, List<Build.Unreadable> unreadable, Consumer<String> sink) {
        if (layer != null) {
            layers.add(layer);
            warnings.forEach(sink);
        } else {
            unreadable.add(new Build.Unreadable(found, header, requireNonNull(failure)));
        }
    }
}
