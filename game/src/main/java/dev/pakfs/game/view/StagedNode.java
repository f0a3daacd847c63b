package dev.pakfs.game.view;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ViewNode;

/** A file of the build view. It has the mode and time of a shipped file, and its bytes or a rearrangement of them. */
record StagedNode(Folder.Member shipped, long size, Object identity, TaskPool.Task<Content> opener)
        implements ViewNode {
    @Override
    public int mode() {
        return shipped.mode();
    }

    @Override
    public long modified() {
        return shipped.modified();
    }

    @Override
    public boolean isSizeKnown() {
        return true;
    }

    @Override
    public Content open() throws PakfsException {
        return opener.run();
    }
}
