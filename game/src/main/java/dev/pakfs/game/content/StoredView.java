package dev.pakfs.game.content;

import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.TreeView;

/** The files as they are stored. */
final class StoredView extends TreeView implements ContentView {
    StoredView(Tree tree) {
        super(tree);
    }

    @Override
    public int storedFile(int file) {
        return file;
    }

    @Override
    public int[] filesFrom(int storedFile) {
        return new int[] {storedFile};
    }
}
