package dev.pakfs.game.source;

import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;

/** A layer with all that must stay open for it. Several builds may hold it, and each closes it once. */
record OpenLayer(LayerSource found, Layer layer, RefCounted<Container> container, RefCounted<SourceLister> discovery)
        implements AutoCloseable {

    OpenLayer retain() {
        return new OpenLayer(found, layer, container.retain(), discovery.retain());
    }

    /** Whether the source means it: by a folder above it, by its own file or a companion's, or by its name. */
    boolean isNamedBy(Source source) {
        Path named = source.path().toAbsolutePath().normalize();
        Path place = found.place();
        return place.startsWith(SourceGuard.resolve(named))
                || found.path().startsWith(named)
                || (found.kind() != LayerSource.Kind.LOOSE
                        && SourceLister.isContainerFile(named)
                        && stem(place).equals(stem(LayerSource.placeOfContainer(named))))
                || found.name().equals(Names.normalize(source.toString()))
                || found.name().equals(source.toString());
    }

    private static String stem(Path file) {
        return ContainerFiles.stem(file.toString());
    }

    @Override
    public void close() {
        discovery.close();
        container.close();
    }
}
