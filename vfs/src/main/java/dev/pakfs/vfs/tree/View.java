package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntStack;
import dev.pakfs.vfs.io.PakfsException;
import java.io.Closeable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a mount, {@code ls}, {@code cat}, {@code extract} and the library show: folders, files and links, known by their
 * node numbers. A view never changes, and threads may share it. It may work a folder out when that is first asked for,
 * so listing can fail, and it may leave gaps in its numbers.
 *
 * <p>{@link TreeView} shows what is stored. A view of other files extends {@link ListedView}, or implements this.
 */
public interface View extends Closeable {
    int ROOT = 0;
    int ABSENT = -1;

    /** The number of files and links, and the sum of those sizes that are known. */
    record Totals(long files, long bytes) {}

    /** Above every node number. */
    int nodeLimit();

    /** What the node is. This is cheap, and generates nothing. */
    ViewNode node(int node);

    /** The root is its own parent. */
    int parent(int node);

    /** In UTF-8, and empty for the root. */
    byte[] name(int node);

    /** 0 for all but a folder. */
    int childCount(int folder) throws PakfsException;

    /** Children have ascending numbers. */
    int child(int folder, int index) throws PakfsException;

    /** The child with this UTF-8 name under the rule for case of {@link Names}, or {@link #ABSENT}. */
    int lookup(int folder, byte[] name) throws PakfsException;

    default boolean isFolder(int node) {
        return node(node).type() == ViewNode.Type.FOLDER;
    }

    default int[] children(int folder) throws PakfsException {
        int[] children = new int[childCount(folder)];
        for (int index = 0; index < children.length; index++) {
            children[index] = child(folder, index);
        }
        return children;
    }

    /** From the root, with forward slashes. */
    default String path(int node) {
        String name = new String(name(node), UTF_8);
        return parent(node) == ROOT ? name : path(parent(node)) + "/" + name;
    }

    /** The node of a path with either slash, or {@link #ABSENT}. */
    default int find(String path) throws PakfsException {
        int node = ROOT;
        for (String name : Names.segments(Names.normalize(path))) {
            node = node == ABSENT ? ABSENT : lookup(node, name.getBytes(UTF_8));
        }
        return node;
    }

    /** The files and links at or below a node, in the order of the UTF-8 bytes of their paths. */
    default int[] sortedFiles(int top) throws PakfsException {
        var files = new IntArrayList();
        var pending = new IntStack();
        pending.push(top);
        while (!pending.isEmpty()) {
            int node = pending.pop();
            if (!isFolder(node)) {
                files.add(node);
                continue;
            }
            NavigableMap<byte[], Integer> lastFirst = new TreeMap<>((a, b) -> Arrays.compareUnsigned(b, a));
            for (int child : children(node)) {
                lastFirst.put(isFolder(child) ? Names.withSlash(name(child)) : name(child), child);
            }
            for (int child : lastFirst.values()) {
                pending.push(child);
            }
        }
        return files.toArray();
    }

    /** For {@code statfs} and {@code status}. This lists every folder, so a view for which that is slow overrides it. */
    default Totals totals() throws PakfsException {
        long files = 0;
        long bytes = 0;
        for (Deque<Integer> folders = new ArrayDeque<>(List.of(ROOT)); !folders.isEmpty(); ) {
            for (int number : children(folders.pop())) {
                ViewNode child = node(number);
                if (child.type() == ViewNode.Type.FOLDER) {
                    folders.push(number);
                } else {
                    files++;
                    bytes += child.isSizeKnown() ? child.size() : 0;
                }
            }
        }
        return new Totals(files, bytes);
    }

    @Override
    default void close() {}
}
