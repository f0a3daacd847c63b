package dev.pakfs.game.source;

import static java.util.Objects.requireNonNull;

import dev.pakfs.iostore.IoStore;
import dev.pakfs.pak.Pak;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFolder;
import dev.pakfs.vfs.tree.OpenContext;
import org.jspecify.annotations.Nullable;

/**
 * A layer that has been found but not yet opened.
 *
 * @param file the {@code .pak} or {@code .utoc}; a {@code .ucas} whose {@code .utoc} is missing; null for a loose folder
 */
record LayerSource(SourceListing listing, @Nullable SourceFile file, String name, Layer.Priority priority) {
    LayerSource named(String other) {
        return new LayerSource(listing, file, other, priority);
    }

    Location location() {
        return file == null ? listing.location() : file.location();
    }

    /** The same for a layer however it is named, and after it is listed anew. */
    String id() {
        return file == null ? location().folderId() : location().fileId();
    }

    /** The same only for as long as the layer is not listed anew. */
    Object version() {
        return file == null ? listing : file;
    }

    boolean has(String suffix) {
        return file != null
                && listing.find(ContainerFiles.stem(file.path()), suffix).isPresent();
    }

    Layer toLayer(Container container) {
        boolean isSigned = container.addressing() == Container.Addressing.PATH && has(ContainerFiles.SIGNATURE);
        return new Layer(name, container, priority, location().toString(), isSigned);
    }

    Container open(OpenContext context) throws PakfsException {
        if (file == null) {
            var folder = new LooseFolder(name, listing.folder()::open);
            for (SourceFile member : listing.files()) {
                folder.add(member.path(), member.member());
            }
            folder.names().trim();
            return folder;
        } else if (file.extension().equals(ContainerFiles.DATA)) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    name,
                    "no such file beside " + location().name(),
                    "Put it there");
        }
        Storage main = listing.open(file, name);
        try {
            return file.extension().equals(ContainerFiles.PAK)
                    ? Pak.open(
                            main,
                            has(ContainerFiles.SIGNATURE) ? () -> openCompanion(ContainerFiles.SIGNATURE) : null,
                            context)
                    : IoStore.open(main, this::openCompanion, context);
        } catch (PakfsException | RuntimeException | Error e) {
            main.close();
            throw e;
        }
    }

    private Storage openCompanion(String suffix) throws PakfsException {
        String shown = ContainerFiles.stem(name) + suffix;
        SourceFile companion = listing.find(
                        ContainerFiles.stem(requireNonNull(file).path()), suffix)
                .orElseThrow(() -> new PakfsException(
                        PakfsException.Kind.MISSING,
                        shown,
                        "this " + (suffix.startsWith("_") ? "partition" : "data file") + " of " + name + " is missing",
                        "Put it beside the .utoc"));
        return listing.open(companion, shown);
    }
}
