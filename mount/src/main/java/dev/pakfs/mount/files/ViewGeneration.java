package dev.pakfs.mount.files;

import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.OldView;
import dev.pakfs.vfs.tree.Tree;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One view with the ids of its nodes. A file keeps its id from the view before only if it keeps its bytes, because the
 * kernel's cache goes by id. In a mount's first view the ids follow from the tree, and are the same at every mount.
 */
final class ViewGeneration {
    final OldView view;
    final Tree tree;
    final AccessListener[] listeners;
    private final long folderTime;
    private final AtomicInteger users = new AtomicInteger(1);
    // By node, or empty in the first view.
    private final long[] ids;
    private final long[] sortedIds;
    private final int[] sortedNodes;
    private final Map<Integer, int[]> sortedChildren = new ConcurrentHashMap<>();
    private volatile Filesystem.@Nullable Totals totals;

    ViewGeneration(OldView view, List<AccessListener> listeners) {
        this(view, listeners, new long[0]);
    }

    private ViewGeneration(OldView view, List<AccessListener> listeners, long[] ids) {
        this.view = view;
        this.tree = view.tree();
        this.listeners = listeners.toArray(new AccessListener[0]);
        this.ids = ids;
        sortedIds = ids.clone();
        Arrays.sort(sortedIds);
        sortedNodes = new int[ids.length];
        for (int node = 0; node < ids.length; node++) {
            sortedNodes[Arrays.binarySearch(sortedIds, ids[node])] = node;
        }
        long newest = 0;
        for (Layer layer : tree.layers()) {
            if (layer.container().names().size() > 0) {
                newest = Math.max(newest, layer.container().modified(0));
            }
        }
        folderTime = newest;
    }

    ViewGeneration followedBy(OldView next, List<AccessListener> nextListeners, LongSupplier newIds) {
        Tree nextTree = next.tree();
        long[] nextIds = new long[nextTree.nodeLimit()];
        int[] before = new int[nextIds.length];
        nextIds[Tree.ROOT] = Filesystem.ROOT;
        // A node comes after its parent.
        for (int node = Tree.ROOT + 1; node < nextIds.length; node++) {
            if (nextTree.isFile(node) || nextTree.isFolder(node)) {
                before[node] = sameAs(next, node, before[nextTree.parent(node)]);
                nextIds[node] = before[node] == Tree.ABSENT ? newIds.getAsLong() : id(before[node]);
            }
        }
        return new ViewGeneration(next, nextListeners, nextIds);
    }

    private int sameAs(OldView other, int otherNode, int folder) {
        byte[] name = other.tree().name(otherNode);
        int node = folder == Tree.ABSENT ? Tree.ABSENT : tree.lookup(folder, name, 0, name.length);
        boolean same = node != Tree.ABSENT
                && Arrays.equals(name, tree.name(node))
                && tree.isFile(node) == other.tree().isFile(otherNode)
                && (!tree.isFile(node) || view.identity(node).equals(other.identity(otherNode)));
        return same ? node : Tree.ABSENT;
    }

    /** The nodes here that the other generation lacks. */
    IntStream absentFrom(ViewGeneration other) {
        return IntStream.range(Tree.ROOT, tree.nodeLimit())
                .filter(node -> (tree.isFile(node) || tree.isFolder(node)) && other.find(id(node)) == Tree.ABSENT);
    }

    long id(int node) {
        return ids.length == 0 ? node - Tree.ROOT + Filesystem.ROOT : ids[node];
    }

    /** The node of an id, or {@link Tree#ABSENT}. */
    int find(long id) {
        if (ids.length == 0) {
            return id - Filesystem.ROOT < tree.nodeLimit() ? (int) (id - Filesystem.ROOT) + Tree.ROOT : Tree.ABSENT;
        }
        int place = Arrays.binarySearch(sortedIds, id);
        return place < 0 ? Tree.ABSENT : sortedNodes[place];
    }

    int node(long id) throws ErrnoException {
        int node = find(id);
        if (node == Tree.ABSENT) {
            throw new ErrnoException(ErrnoException.Reason.ESTALE);
        }
        return node;
    }

    Attributes attributes(int node) {
        if (!tree.isFile(node)) {
            return new Attributes(id(node), Attributes.FOLDER | view.mode(node), Attributes.BLOCK_SIZE, folderTime);
        }
        Entry entry = tree.entry(node);
        int type = view.target(node) == null ? Attributes.FILE : Attributes.LINK;
        return new Attributes(id(node), type | view.mode(node), entry.size(), entry.modified());
    }

    void children(int folder, long from, Filesystem.Children into) {
        int count = tree.childCount(folder);
        int first = 0;
        for (int high = count; first < high; ) {
            int middle = (first + high) >>> 1;
            if (id(child(folder, middle)) < from) {
                first = middle + 1;
            } else {
                high = middle;
            }
        }
        for (int index = first; index < count; index++) {
            int child = child(folder, index);
            if (view.shows(child) && !into.add(tree.name(child), attributes(child))) {
                return;
            }
        }
    }

    /** In the order of their ids, which in the first view is the tree's. */
    private int child(int folder, int index) {
        return ids.length == 0 ? tree.child(folder, index) : sortedChildren.computeIfAbsent(folder, this::sort)[index];
    }

    private int[] sort(int folder) {
        return IntStream.range(0, tree.childCount(folder))
                .mapToLong(index -> id(tree.child(folder, index)))
                .sorted()
                .mapToInt(this::find)
                .toArray();
    }

    Filesystem.Totals totals() {
        Filesystem.Totals known = totals;
        if (known == null) {
            long files = 0;
            long bytes = 0;
            for (int node = Tree.ROOT; node < tree.nodeLimit(); node++) {
                if (tree.isFile(node) && view.shows(node)) {
                    files++;
                    bytes += tree.entry(node).size();
                }
            }
            known = new Filesystem.Totals(files, bytes, 0);
            totals = known;
        }
        return known;
    }

    /** Keeps the view open until {@link #release}. False if it has been closed. */
    boolean retain() {
        int count = users.get();
        while (count > 0 && !users.compareAndSet(count, count + 1)) {
            count = users.get();
        }
        return count > 0;
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            view.close();
        }
    }
}
