package dev.pakfs.game.view;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.SpreadPak;
import dev.pakfs.pak.StoredEntries;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import java.util.List;

/** A pak of the build view. Nothing is known of it without the key of its index. */
final class MappedPak extends MappedContainer {
    private final KeyRing keys;
    private final boolean isSigned;

    MappedPak(StagedOverlay.Placed pak, boolean isSigned, KeyRing keys) {
        super(pak, List.of(pak.file()));
        this.keys = keys;
        this.isSigned = isSigned;
    }

    @Override
    List<Storage> spread(List<Storage> shippedFiles, long window) throws PakfsException {
        if (isSigned) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    name,
                    "it is signed, by the .sig beside it",
                    "Use an unsigned build");
        }
        return List.of(SpreadPak.of(shippedFiles.get(0), keys, window));
    }

    @Override
    List<Extents> extents(List<Storage> someFiles) throws PakfsException {
        return List.of(StoredEntries.of(someFiles.get(0), keys));
    }

    @Override
    Container open(Storage main, OpenContext context) throws PakfsException {
        return Pak.open(main, context);
    }

    @Override
    String path(int entry, Tree names) {
        String own = new Entry(requireNonNull(layer()), entry).path();
        int node = names.find(own);
        return node == Tree.ABSENT ? own : names.path(node);
    }

    @Override
    boolean isNameless(int entry, String itsPath) {
        return false;
    }
}
