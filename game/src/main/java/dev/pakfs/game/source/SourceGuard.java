package dev.pakfs.game.source;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps outputs off the files of a build. Sources are never modified. */
public final class SourceGuard {
    private final List<Path> looseFolders = new ArrayList<>();
    private final Set<Path> containers = new HashSet<>();

    SourceGuard(List<LayerSource> layers) {
        for (LayerSource layer : layers) {
            if (layer.kind() == LayerSource.Kind.LOOSE) {
                looseFolders.add(resolve(layer.path()));
            } else {
                containers.add(resolve(layer.path().resolveSibling("."))
                        .resolve(layer.path().getFileName()));
                containers.add(resolve(layer.path()));
            }
        }
    }

    /** An absolute path with the links resolved in as much of it as exists. */
    public static Path resolve(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException e) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : resolve(parent).resolve(absolute.getFileName()).normalize();
        }
    }

    /** {@code output} has been through {@link #resolve}. */
    public void check(Path output) throws PakfsException {
        boolean isSource = containers.contains(output);
        if (ContainerFiles.extension(output).equals(ContainerFiles.DATA)) {
            isSource |=
                    ContainerFiles.tocOf(output).filter(containers::contains).isPresent();
        }
        for (Path folder : looseFolders) {
            isSource |= output.startsWith(folder);
        }
        if (isSource) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT, output, "writing it would change a source", "Choose another place");
        }
    }
}
