package dev.pakfs.patch.pack;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFiles;

/** A loose folder whose files are moved below a mount point. */
record RemountedFolder(Container folder, EntryNames names) implements LooseFiles {
    /** A folder that holds the mount point's own folders already, as an extracted build does, stays as it is. */
    static Layer of(Layer layer, String mountPoint) throws PakfsException {
        EntryNames own = layer.container().names();
        var names = new EntryNames(layer.name(), mountPoint);
        boolean isBelow = true;
        for (int entry = 0; entry < own.size(); entry++) {
            names.add(own.path(entry));
            isBelow &= MountPoints.contains(mountPoint, own.path(entry))
                    || own.path(entry).startsWith(ChunkId.FOLDER);
        }
        return isBelow
                ? layer
                : new Layer(
                        layer.name(), new RemountedFolder(layer.container(), names), layer.priority(), layer.sortKey());
    }

    @Override
    public long size(int entry) {
        return folder.size(entry);
    }

    @Override
    public long modified(int entry) {
        return folder.modified(entry);
    }

    @Override
    public Content open(int entry) throws PakfsException {
        return folder.open(entry);
    }
}
