package dev.pakfs.game.source;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.OpenContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens one layer and holds the outcome. It keeps its warnings, since layers open in parallel but report in order. */
final class LayerOpener implements AutoCloseable {
    final LayerSource source;
    final List<String> warnings = new ArrayList<>();

    /** What the container said of itself, even if it then failed to open. */
    Container.@Nullable Header header;

    @Nullable
    Container container;

    @Nullable
    PakfsException failure;

    LayerOpener(LayerSource source) {
        this.source = source;
    }

    void open(KeyRing keys, Dispatcher dispatcher) {
        if (source.file() != null
                && source.listing().source().priority().isEmpty()
                && Priorities.overflows(source.name())) {
            warnings.add(source.name() + ": its patch number overflows in the engine, which may rank it otherwise.");
        }
        try {
            container = source.open(new OpenContext(keys, dispatcher, warnings::add, said -> header = said));
        } catch (PakfsException e) {
            failure = e;
        }
    }

    /** Why some or all of the layer cannot be read. */
    Optional<PakfsException> problem() {
        return container == null ? Optional.ofNullable(failure) : container.missingKey();
    }

    @Override
    public void close() {
        if (container != null) {
            container.close();
        }
    }
}
