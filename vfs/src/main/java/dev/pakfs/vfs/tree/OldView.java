package dev.pakfs.vfs.tree;

import java.io.Closeable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a mount shows at one time: a tree, and what a filesystem must know besides. It never changes. */
public interface OldView extends Closeable {
    Tree tree();

    /** False for a file that only keeps its folder in the tree. */
    default boolean shows(int node) {
        return true;
    }

    /** The permission bits. */
    default int mode(int node) {
        return !tree().isFile(node) || tree().entry(node).isExecutable() ? 0755 : 0644;
    }

    /** Where the file points, if it is a symbolic link. */
    default @Nullable String target(int file) {
        return null;
    }

    /** Equal in two views only if the file has the same bytes in both. */
    default Object identity(int file) {
        Entry entry = tree().entry(file);
        return List.of(entry.layer().container(), entry.index());
    }

    @Override
    default void close() {}
}
