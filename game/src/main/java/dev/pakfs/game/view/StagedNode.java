package dev.pakfs.game.view;

import dev.pakfs.game.source.SourceFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.ViewNode;
import java.util.List;

/** A file of the build view. It has the mode and time of a shipped file, and its bytes or a rearrangement of them. */
record StagedNode(SourceFile shipped, long size, Object identity, TaskPool.Task<Content> opener) implements ViewNode {
    @Override
    public int mode() {
        return shipped.member().mode();
    }

    @Override
    public long modified() {
        return shipped.member().modified();
    }

    @Override
    public boolean isSizeKnown() {
        return true;
    }

    /** A remote container is cached all the same, since the kernel's read-ahead hides some of the network's delay. */
    @Override
    public boolean isCachedByHost() {
        return shipped.isLocal()
                && List.of(ContainerFiles.PAK, ContainerFiles.DATA).contains(shipped.extension());
    }

    @Override
    public Content open() throws PakfsException {
        return opener.run();
    }
}
