package dev.pakfs.mount.files;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One view with the inode numbers of its nodes, here called ids. Each generation has a range of ids of its own, so those
 * of a mount's first view are the same at every mount. A file inherits its id from the view before only if it keeps its
 * bytes, because the page cache goes by id.
 */
final class ViewGeneration {
    final View view;
    final List<AccessListener> listeners;
    /** The folders of whose children the kernel may know. A change of view compares only these. */
    final Set<Long> visitedFolders = ConcurrentHashMap.newKeySet();

    private final long firstId;
    private final AtomicInteger users = new AtomicInteger(1);
    private final Map<Integer, int[]> listings = new ConcurrentHashMap<>();
    // By node, with 0 where none is inherited. These four are filled before the generation is shown.
    private long[] inheritedIds = {};
    private long[] inheritedPositions = {};
    private long[] sortedInheritedIds = {};
    private int[] nodesOfSortedIds = {};
    private volatile View.@Nullable Totals totals;

    ViewGeneration(View view, List<AccessListener> listeners, long firstId) {
        this.view = view;
        this.listeners = listeners;
        this.firstId = firstId;
    }

    /** Takes over the ids of the nodes that are unchanged since the last generation, and says what has changed. */
    StaleNodes inheritFrom(ViewGeneration last) throws PakfsException {
        var stale = new StaleNodes(new LinkedHashSet<>(), new HashSet<>(), id -> last.view.path(last.find(id)));
        inheritedIds = new long[view.nodeLimit()];
        inheritedPositions = new long[view.nodeLimit()];
        inheritedIds[View.ROOT] = Filesystem.ROOT;
        inheritChildren(last, View.ROOT, View.ROOT, stale);
        sortedInheritedIds =
                Arrays.stream(inheritedIds).filter(id -> id != 0).sorted().toArray();
        nodesOfSortedIds = new int[sortedInheritedIds.length];
        for (int node = View.ROOT; node < inheritedIds.length; node++) {
            if (inheritedIds[node] != 0) {
                nodesOfSortedIds[Arrays.binarySearch(sortedInheritedIds, inheritedIds[node])] = node;
            }
        }
        return stale;
    }

    /** {@code folder} is {@link View#ABSENT} if the old folder has gone. */
    private void inheritChildren(ViewGeneration last, int oldFolder, int folder, StaleNodes stale)
            throws PakfsException {
        long folderId = last.id(oldFolder);
        if (!last.visitedFolders.contains(folderId)) {
            return;
        }
        visitedFolders.add(folderId);
        boolean changed = folder == View.ABSENT || view.childCount(folder) != last.view.childCount(oldFolder);
        for (int oldChild : last.view.children(oldFolder)) {
            int child = folder == View.ABSENT ? View.ABSENT : view.lookup(folder, last.view.name(oldChild));
            if (child != View.ABSENT) {
                inheritedPositions[child] = last.position(oldChild);
            }
            if (isSame(last.view, oldChild, view, child)) {
                inheritedIds[child] = last.id(oldChild);
            } else {
                stale.nodes().add(last.id(oldChild));
                child = View.ABSENT;
                changed = true;
            }
            inheritChildren(last, oldChild, child, stale);
        }
        if (changed) {
            stale.folders().add(folderId);
        }
    }

    /** Whether a node of one view may keep its id as a node of the next. */
    static boolean isSame(View oldView, int oldNode, View view, int node) {
        return node != View.ABSENT
                && Arrays.equals(oldView.name(oldNode), view.name(node))
                && oldView.node(oldNode).type() == view.node(node).type()
                && oldView.node(oldNode).identity().equals(view.node(node).identity());
    }

    long id(int node) {
        return inheritedIds.length == 0 || inheritedIds[node] == 0 ? firstId + node : inheritedIds[node];
    }

    /** Its place in its folder's listing: the id that the first file of its name had. */
    long position(int node) {
        return inheritedPositions.length == 0 || inheritedPositions[node] == 0
                ? firstId + node
                : inheritedPositions[node];
    }

    /** The node of an id, or {@link View#ABSENT}. */
    int find(long id) {
        if (id >= firstId) {
            return id - firstId < view.nodeLimit() ? (int) (id - firstId) : View.ABSENT;
        }
        int index = Arrays.binarySearch(sortedInheritedIds, id);
        return index < 0 ? View.ABSENT : nodesOfSortedIds[index];
    }

    int node(long id) throws ErrnoException {
        int node = find(id);
        if (node == View.ABSENT) {
            throw new ErrnoException(Errno.ESTALE);
        }
        return node;
    }

    /** Without {@code mayGenerate}, a size that is not known yet is given as {@link Attributes#UNKNOWN_SIZE}. */
    Attributes attributes(int number, boolean mayGenerate) throws PakfsException {
        ViewNode node = view.node(number);
        int type = switch (node.type()) {
            case FILE -> Attributes.FILE;
            case FOLDER -> Attributes.FOLDER;
            case LINK -> Attributes.LINK;
        };
        long size = type == Attributes.FOLDER
                ? Attributes.BLOCK_SIZE
                : mayGenerate || node.isSizeKnown() ? node.size() : Attributes.UNKNOWN_SIZE;
        return new Attributes(id(number), type | node.mode(), size, Instant.ofEpochMilli(node.modified()));
    }

    /** The index, in the listing, of the folder's first child whose position is at least {@code from}. */
    int indexOf(int folder, long from) throws PakfsException {
        int low = 0;
        for (int high = view.childCount(folder); low < high; ) {
            int middle = (low + high) >>> 1;
            if (position(child(folder, middle)) < from) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** A child by its index in the listing, which has the view's own order until the view first changes. */
    int child(int folder, int index) throws PakfsException {
        if (inheritedIds.length == 0) {
            return view.child(folder, index);
        }
        int[] sorted = listings.get(folder);
        if (sorted == null) {
            sorted = Arrays.stream(view.children(folder))
                    .boxed()
                    .sorted(Comparator.comparingLong(this::position))
                    .mapToInt(Integer::intValue)
                    .toArray();
            listings.put(folder, sorted);
        }
        return sorted[index];
    }

    View.Totals totals() throws PakfsException {
        View.Totals known = totals;
        if (known == null) {
            known = view.totals();
            totals = known;
        }
        return known;
    }

    /** Keeps the view open until {@link #release}. False if it has been closed. */
    boolean retain() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            view.close();
        }
    }
}
