package dev.pakfs.game.source;

import dev.pakfs.iostore.IoStore;
import dev.pakfs.pak.Pak;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFolder;
import dev.pakfs.vfs.tree.OpenContext;
import java.nio.file.Path;
import java.util.List;

/**
 * A layer that has been found but not yet opened.
 *
 * @param path absolute; only the origin can open it
 * @param members the files of a loose folder, and empty for a container
 */
public record LayerSource(
        Kind kind, Origin origin, Path path, String name, Layer.Priority priority, List<LooseFolder.Member> members) {
    /** What is at the path. */
    public enum Kind {
        PAK,
        IOSTORE,
        LOOSE
    }

    /** The same for a layer however it is named. */
    Path place() {
        return kind == Kind.LOOSE ? SourceGuard.resolve(path) : placeOfContainer(path);
    }

    /** Two links to one container are two layers, as they are to the engine. */
    static Path placeOfContainer(Path file) {
        return SourceGuard.resolve(file.resolveSibling(".")).resolve(file.getFileName());
    }

    LayerSource named(String other) {
        return new LayerSource(kind, origin, path, other, priority, members);
    }

    Layer open(OpenContext context) throws PakfsException {
        return new Layer(name, openContainer(context), priority, path.toString());
    }

    private Container openContainer(OpenContext context) throws PakfsException {
        if (kind == Kind.LOOSE) {
            return origin.looseFolder(path, name, members);
        }
        Storage file = open();
        try {
            return kind == Kind.PAK ? Pak.open(file, context) : IoStore.open(file, this::open, context);
        } catch (PakfsException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** The {@code .pak} or {@code .utoc} itself. */
    public Storage open() throws PakfsException {
        return origin.open(path, name);
    }

    /** The file whose name is the container's followed by this, such as {@code _s1.ucas}. */
    public Storage open(String suffix) throws PakfsException {
        String shown = ContainerFiles.stem(name) + suffix;
        Path partition = ContainerFiles.find(origin, path, suffix)
                .orElseThrow(() -> new PakfsException(
                        PakfsException.Kind.MISSING,
                        shown,
                        "this " + (suffix.startsWith("_") ? "partition" : "data file") + " of " + name + " is missing",
                        "Put it beside the .utoc"));
        return origin.open(partition, shown);
    }
}
