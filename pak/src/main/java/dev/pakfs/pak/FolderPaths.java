package dev.pakfs.pak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The folders of a flat directory index, each stored as a prefix of the one before and a rest. Only the rest is looked
 * at, since a few stored bytes may stand for a very long path.
 */
final class FolderPaths {
    private final ByteReader in;
    private final EntryNames names;
    // The folders of the current path, with the deepest on top and the mount point at the bottom.
    private final Deque<Prefix> prefixes = new ArrayDeque<>();
    private byte[] path = new byte[0];

    private record Prefix(int length, int folder) {}

    FolderPaths(ByteReader in, EntryNames names) {
        this.in = in;
        this.names = names;
        prefixes.push(new Prefix(0, names.mountFolder()));
    }

    /** Reads the next path, and gives its folder's number in the {@link EntryNames}. */
    int next() throws PakfsException {
        byte[] previous = path;
        path = readPath();
        // A restart stores a whole path, and may still share most of it.
        int same = Arrays.mismatch(previous, path);
        while (same >= 0 && prefixes.element().length > same) {
            prefixes.pop();
        }
        for (int at = prefixes.element().length; at < path.length; at++) {
            if (path[at] == '/' || path[at] == '\\') {
                prefixes.push(new Prefix(at + 1, folderUpTo(at)));
            }
        }
        return folderUpTo(path.length);
    }

    private int folderUpTo(int end) throws PakfsException {
        Prefix parent = prefixes.element();
        return names.descend(parent.folder, new String(path, parent.length, end - parent.length, UTF_8));
    }

    private byte[] readPath() throws PakfsException {
        int shared = in.i32();
        int length = in.count(1);
        if (shared < 0 || shared > path.length || length > Names.MAX_PATH_BYTES - shared) {
            throw in.fail("a folder's path has an impossible length");
        }
        byte[] next = Arrays.copyOf(path, shared + length);
        System.arraycopy(in.data(), in.skip(length), next, shared, length);
        return next;
    }
}
