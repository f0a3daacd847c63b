package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The view interface that the build view still uses. It goes when that view has its own nodes. */
public interface OldView extends View {
    Tree tree();

    default boolean shows(int node) {
        return true;
    }

    default int mode(int node) {
        return tree().isFile(node) ? tree().entry(node).mode() : ViewNode.EXECUTABLE_MODE;
    }

    default @Nullable String target(int file) {
        return null;
    }

    default Object identity(int file) {
        return tree().entry(file).identity();
    }

    @Override
    default int nodeLimit() {
        return tree().nodeLimit();
    }

    @Override
    default int parent(int node) {
        return tree().parent(node);
    }

    @Override
    default byte[] name(int node) {
        return tree().name(node);
    }

    private int hiddenIndex(int folder) {
        int mark = tree().lookup(folder, new byte[] {1}, 0, 1);
        return mark == ABSENT || shows(mark) ? Integer.MAX_VALUE : tree().indexInFolder(mark);
    }

    @Override
    default int childCount(int folder) {
        return tree().childCount(folder) - (hiddenIndex(folder) == Integer.MAX_VALUE ? 0 : 1);
    }

    @Override
    default int child(int folder, int index) {
        return tree().child(folder, index < hiddenIndex(folder) ? index : index + 1);
    }

    @Override
    default int lookup(int folder, byte[] name) {
        int node = tree().lookup(folder, name, 0, name.length);
        return node != ABSENT && shows(node) ? node : ABSENT;
    }

    @Override
    default ViewNode node(int node) {
        if (!tree().isFile(node)) {
            return ViewNode.folder(mode(node), new TreeView(tree()).node(node).modified());
        }
        Entry entry = tree().entry(node);
        String target = target(node);
        return target != null
                ? ViewNode.link(target, entry.modified())
                : new ViewNode() {
                    @Override
                    public int mode() {
                        return OldView.this.mode(node);
                    }

                    @Override
                    public long modified() {
                        return entry.modified();
                    }

                    @Override
                    public boolean isSizeKnown() {
                        return true;
                    }

                    @Override
                    public long size() {
                        return entry.size();
                    }

                    @Override
                    public Content open() throws PakfsException {
                        return entry.open();
                    }

                    @Override
                    public Object identity() {
                        return OldView.this.identity(node);
                    }

                    @Override
                    public Optional<Entry> entry() {
                        return Optional.of(entry);
                    }
                };
    }
}
