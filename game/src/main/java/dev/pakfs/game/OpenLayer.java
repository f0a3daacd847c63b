package dev.pakfs.game;

import dev.pakfs.vfs.Container;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.Names;
import java.nio.file.Path;

/** A layer with all that must stay open for it. Several builds may hold it, and each closes it once. */
record OpenLayer(Found found, Layer layer, Shared<Container> container, Shared<Discovery> discovery)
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
                || (found.kind() != Found.Kind.LOOSE
                        && Discovery.isContainerFile(named)
                        && stem(place).equals(stem(Found.placeOfContainer(named))))
                || found.name().equals(Names.normalize(source.toString()))
                || found.name().equals(source.toString());
    }

    private static String stem(Path file) {
        return Companions.stem(file.toString());
    }

    @Override
    public void close() {
        discovery.close();
        container.close();
    }
}
