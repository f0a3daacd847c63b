package dev.pakfs.game.view;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.SpreadIoStore;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An IoStore container of the build view. It is laid out with no key, and without one its chunks go by their ids. */
final class MappedIoStore extends MappedContainer {
    private final KeyRing keys;
    private @Nullable StoredChunks chunks;

    MappedIoStore(StagedOverlay.Placed toc, List<SourceFile> files, KeyRing keys) {
        super(toc, files);
        this.keys = keys;
    }

    @Override
    List<Storage> spread(List<Storage> shippedFiles, long window) throws PakfsException {
        SpreadIoStore spread = SpreadIoStore.of(
                shippedFiles.get(0), shippedFiles.subList(1, shippedFiles.size()), keys.signingKeys(), window);
        List<Storage> all = new ArrayList<>(spread.partitions());
        all.add(0, spread.toc());
        return all;
    }

    @Override
    List<Extents> extents(List<Storage> someFiles) throws PakfsException {
        var stored = new StoredChunks(someFiles.get(0));
        List<Extents> all = new ArrayList<>(stored.extents());
        all.add(0, new Extents.Builder().build());
        while (all.size() < someFiles.size()) {
            all.add(all.get(0));
        }
        chunks = stored;
        return all;
    }

    @Override
    Container open(Storage main, OpenContext context) throws PakfsException {
        return IoStore.open(main, this::openPartition, context);
    }

    private Storage openPartition(String suffix) throws PakfsException {
        for (int partition = 0; partition + 1 < files.size(); partition++) {
            if (ContainerFiles.partitionSuffix(partition).equals(suffix)) {
                return files.get(partition + 1).open();
            }
        }
        throw new PakfsException(
                PakfsException.Kind.MISSING,
                ContainerFiles.stem(name) + suffix,
                "it is missing",
                "Put it beside the .utoc");
    }

    @Override
    String path(int slot, Tree names) {
        ChunkId id = requireNonNull(chunks).id(slot);
        for (Claim claim : names.claims(id)) {
            int node = claim.entry().hasPath() ? names.find(claim.entry().path()) : Tree.ABSENT;
            if (node != Tree.ABSENT) {
                return names.path(node);
            }
        }
        return ChunkId.FOLDER + id;
    }

    @Override
    boolean isNameless(int slot, String itsPath) {
        return itsPath.startsWith(ChunkId.FOLDER) && !requireNonNull(chunks).isPackageFile(slot);
    }
}
