package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.Optional;

/** The attributes and content of one node of a {@link View}. The defaults are those of a plain, generated file. */
public interface ViewNode {
    int FILE_MODE = 0644;
    int EXECUTABLE_MODE = 0755;

    /** What {@code stat} calls the file type. */
    enum Type {
        FILE,
        FOLDER,
        LINK
    }

    default Type type() {
        return Type.FILE;
    }

    /** The permission bits. */
    default int mode() {
        return FILE_MODE;
    }

    /** Milliseconds since 1970. */
    long modified();

    /** Whether {@link #size} answers at once. A listing gives no size for other files, and so generates none of them. */
    default boolean isSizeKnown() {
        return false;
    }

    /** The exact size of the content, the same at every call. */
    default long size() throws PakfsException {
        try (Content content = open()) {
            return content.size();
        }
    }

    /** The bytes of a file, or the target of a link in UTF-8. */
    Content open() throws PakfsException;

    /**
     * Equal in two views only if the node has the same bytes in both, so it must cover all that the file is made from.
     * After a change of layers the kernel keeps its cached pages of a file whose identity is equal.
     */
    Object identity();

    /** Whether the file is large and lies in the page cache under another name, so that a mount should not cache it again. */
    default boolean isCachedByHost() {
        return false;
    }

    /** The stored entry, if the file shows exactly that. */
    default Optional<Entry> entry() {
        return Optional.empty();
    }

    /** The stored entries whose bytes go into the file, for checking their hashes. */
    default List<Entry> madeFrom() {
        return entry().stream().toList();
    }

    static ViewNode folder(int mode, long modified) {
        return new FixedNode(Type.FOLDER, mode, modified, "");
    }

    static ViewNode link(String target, long modified) {
        return new FixedNode(Type.LINK, 0777, modified, target);
    }
}
