package dev.pakfs.game.view;

import dev.pakfs.game.source.Priorities;
import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A container of the build view, with a map of which entry lies where in the bytes that the client gets. Those may be
 * spread out. If mapping fails the client still gets the shipped bytes, and a shortcoming says what the logs will lack.
 */
abstract class MappedContainer implements AutoCloseable {
    /** The {@code .pak} and perhaps its {@code .sig}, or the {@code .utoc} and then its partitions. */
    final List<SourceFile> files;

    final String name;
    final List<String> shortcomings = new ArrayList<>();
    private final String path;
    private final List<Storage> shipped = new ArrayList<>();
    private List<Part> parts = List.of();
    private @Nullable Layer layer;

    /** One of its files as it is served, and which of the entries in it have been read. */
    static final class Part {
        final MappedContainer container;
        final Storage served;
        final Extents extents;
        final boolean isSpread;
        private final BitSet entriesRead = new BitSet();

        private Part(MappedContainer container, Storage served, Extents extents, boolean isSpread) {
            this.container = container;
            this.served = served;
            this.extents = extents;
            this.isSpread = isSpread;
        }

        /** Whether a read of the extent may have been meant for another. */
        boolean isCandidate(int extent) {
            return !isSpread || extents.isShared(extent);
        }

        /** Says whether this is the first read of the entry. */
        synchronized boolean markRead(int entry) {
            boolean first = !entriesRead.get(entry);
            entriesRead.set(entry);
            return first;
        }
    }

    MappedContainer(StagedOverlay.Placed main, List<SourceFile> files) {
        this.files = files;
        this.name = main.file().path();
        this.path = main.path();
    }

    /** The same files, with every entry in a window of its own. */
    abstract List<Storage> spread(List<Storage> shippedFiles, long window) throws PakfsException;

    /** Where the entries lie in each of these files. */
    abstract List<Extents> extents(List<Storage> someFiles) throws PakfsException;

    /** It owns the storage, once it has opened. */
    abstract Container open(Storage main, OpenContext context) throws PakfsException;

    /** The entry's path, in the spelling of the tree where that has it. */
    abstract String path(int entry, Tree names);

    abstract boolean isNameless(int entry, String itsPath);

    /** {@code window} is 0 if it is to be served as shipped. */
    void layOut(long window) throws PakfsException {
        for (SourceFile file : files) {
            shipped.add(file.open());
        }
        try {
            if (window > 0) {
                serve(spread(shipped, window), true);
                return;
            }
        } catch (PakfsException e) {
            serve(shipped, false);
            if (parts.stream().anyMatch(part -> part.extents.size() > 0)) {
                shortcomings.add(
                        e.getMessage() + " Until then it cannot be spread, and the logs list candidates for it.");
            }
            return;
        }
        serve(shipped, false);
    }

    private void serve(List<Storage> served, boolean isSpread) throws PakfsException {
        List<Extents> extents = extents(served);
        List<Part> laid = new ArrayList<>();
        for (int i = 0; i < served.size(); i++) {
            Extents inFile = extents.get(i);
            long shared = IntStream.range(0, isSpread ? inFile.size() : 0)
                    .filter(inFile::isShared)
                    .count();
            if (shared > 0) {
                shortcomings.add(name + ": " + shared
                        + " of its entries are stored as one, so the logs list candidates for those.");
            }
            laid.add(new Part(this, served.get(i), inFile, isSpread));
        }
        // A container with no entries is served as shipped.
        if (isSpread && extents.stream().allMatch(inFile -> inFile.size() == 0)) {
            serve(shipped, false);
        } else {
            parts = laid;
        }
    }

    /** Opens it as a layer, which gives its entries their names. */
    void readNames(OpenContext context) throws PakfsException {
        Storage main = files.get(0).open();
        try {

            layer = new Layer(name, open(main, context), Priorities.ofContainer(path), path);
        } catch (PakfsException | RuntimeException e) {
            main.close();
            throw e;
        }
    }

    /** Null if it could not be opened. */
    @Nullable
    Layer layer() {
        return layer;
    }

    /** One for each of its files, or none if it could not be laid out. */
    List<Part> parts() {
        return parts;
    }

    List<Storage> shipped() {
        return shipped;
    }

    @Override
    public void close() {
        shipped.forEach(Storage::close);
        if (layer != null) {
            layer.container().close();
        }
    }
}
