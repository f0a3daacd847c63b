package dev.pakfs.mount.files;

import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A view, read-only. Once another view is shown, a node that has changed is stale, except to the files open on it. */
public final class ViewFilesystem implements Filesystem {
    private final Map<Long, OpenFile> openFiles = new ConcurrentHashMap<>();
    private final AtomicLong lastHandle = new AtomicLong();
    private final AtomicLong nextId = new AtomicLong(ROOT);
    // By thread, the replaced file whose open was last answered with ESTALE.
    private final Map<Integer, Long> refusedOpens = new ConcurrentHashMap<>();
    private volatile ViewGeneration current;
    private volatile boolean wasUsed;

    public ViewFilesystem(View view, List<AccessListener> listeners) {
        current = new ViewGeneration(view, listeners, nextId.getAndAdd(view.nodeLimit()));
    }

    @Override
    public synchronized StaleNodes show(View view, List<AccessListener> listeners) throws PakfsException {
        ViewGeneration last = current;
        var next = new ViewGeneration(view, listeners, nextId.getAndAdd(view.nodeLimit()));
        StaleNodes stale = next.inheritFrom(last);
        current = next;
        refusedOpens.clear();

        Set<Long> openFirst = new LinkedHashSet<>();
        for (OpenFile file : openFiles.values()) {
            if (stale.nodes().contains(file.id())) {
                file.pin();
                openFirst.add(file.id());
            }
        }
        last.release();
        openFirst.addAll(stale.nodes());
        return new StaleNodes(openFirst, stale.folders(), stale.paths());
    }

    /** How many times a file has been opened. */
    public long opens() {
        return lastHandle.get();
    }

    /** Whether anything was looked up, listed, opened or read since the last call. */
    public boolean takeWasUsed() {
        boolean used = wasUsed;
        wasUsed = false;
        return used;
    }

    private void markUsed() {
        // All workers share this field, so it is written only when it changes.
        if (!wasUsed) {
            wasUsed = true;
        }
    }

    @Override
    public Totals totals() {
        try {
            View.Totals totals = current.totals();
            return new Totals(totals.files(), totals.bytes(), 0);
        } catch (PakfsException e) {
            // A failed statfs would make the mount look dead. A listing will meet the same failure, and report it.
            return new Totals(0, 0, 0);
        }
    }

    @Override
    public long lookup(long folder, byte[] name) throws IOException {
        ViewGeneration now = visit(folder);
        int node = now.view.lookup(now.node(folder), name);
        return node == View.ABSENT ? ABSENT : now.id(node);
    }

    @Override
    public Attributes attributes(long id) throws IOException {
        ViewGeneration holder = holder(id);
        return holder.attributes(holder.node(id), true);
    }

    @Override
    public long parent(long folder) throws ErrnoException {
        ViewGeneration now = current;
        return now.id(now.view.parent(now.node(folder)));
    }

    @Override
    public void children(long folderId, long from, Children into) throws IOException {
        ViewGeneration now = visit(folderId);
        int folder = now.node(folderId);
        for (int index = now.indexOf(folder, from); index < now.view.childCount(folder); index++) {
            int child = now.child(folder, index);
            if (!into.add(now.view.name(child), now.attributes(child, false), now.position(child))) {
                return;
            }
        }
    }

    /** A folder that has gone lists nothing more, like one that is removed while it is being listed. */
    @Override
    public void list(long folder, long offset, Children into) throws IOException {
        if (isCurrent(folder)) {
            Filesystem.super.list(folder, offset, into);
        }
    }

    @Override
    public boolean isNameCacheable(long file, byte @Nullable [] name) {
        ViewGeneration now = current;
        int node = now.find(file);
        return node != View.ABSENT && (name == null || Arrays.equals(name, now.view.name(node)));
    }

    @Override
    public byte[] target(long link) throws IOException {
        ViewGeneration now = current;
        try (Content target = now.view.node(now.node(link)).open()) {
            return target.bytes(0, (int) target.size());
        }
    }

    @Override
    public Map<String, String> xattrs(long id) throws ErrnoException {
        ViewGeneration holder = holder(id);
        Map<String, String> xattrs = new LinkedHashMap<>();
        holder.view.node(holder.node(id)).entry().ifPresent(entry -> {
            xattrs.put("user.pakfs.container", entry.layer().name());
            xattrs.put("user.pakfs.codec", Names.fold(entry.codec().name()));
        });
        return xattrs;
    }

    @Override
    public long open(long id, OpenMode mode, int thread) throws ErrnoException {
        markUsed();
        OpenFile file = open(id, mode != OpenMode.WRITE, mode == OpenMode.READ && isReopening(id, thread));
        try {
            file.notifyOpened(thread);
        } catch (RuntimeException | Error e) {
            file.close();
            throw e;
        }
        long handle = lastHandle.incrementAndGet();
        openFiles.put(handle, file);
        return handle;
    }

    @Override
    public long nodeOf(long handle) {
        return requireNonNull(openFiles.get(handle)).id();
    }

    @Override
    public boolean hasOpenFiles() {
        return !openFiles.isEmpty();
    }

    @Override
    public boolean wantsReads(long file) {
        ViewGeneration holder = holder(file);
        int node = holder.find(file);
        for (AccessListener listener : holder.listeners) {
            if (node != View.ABSENT && listener.wantsReads(node)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isCachedByHost(long file) {
        ViewGeneration holder = holder(file);
        int node = holder.find(file);
        return node != View.ABSENT && holder.view.node(node).isCachedByHost();
    }

    @Override
    public Optional<HostFile> hostFile(long handle) {
        return requireNonNull(openFiles.get(handle)).hostFile();
    }

    @Override
    public int read(long handle, long position, ByteBuffer into, int thread) throws PakfsException {
        markUsed();
        return requireNonNull(openFiles.get(handle)).read(position, into, thread);
    }

    @Override
    public void release(long handle) {
        OpenFile file = openFiles.remove(handle);
        if (file != null) {
            file.close();
        }
    }

    @Override
    public boolean isCurrent(long id) {
        return current.find(id) != View.ABSENT;
    }

    /** Reads a whole file for the page cache, which is no access that a log should show. */
    public void readUnlogged(long id, ByteBuffer into) throws IOException {
        try (OpenFile file = openUnlogged(id)) {
            file.read(0, into, 0);
        }
    }

    /** The size of a current file, if that is known without generating it, and otherwise 0. */
    public long knownSize(long id) {
        try {
            ViewGeneration now = current;
            ViewNode node = now.view.node(now.node(id));
            return node.type() == ViewNode.Type.FILE && node.isSizeKnown() ? node.size() : 0;
        } catch (IOException e) {
            return 0;
        }
    }

    /** Fills {@code into} with the nodes that are listed after this one, and with {@link #ABSENT} where there are no more. */
    public void nextSiblings(long id, long[] into) {
        Arrays.fill(into, ABSENT);
        try {
            ViewGeneration now = current;
            int folder = now.view.parent(now.node(id));
            int first = now.indexOf(folder, now.position(now.node(id))) + 1;
            int count = Math.min(into.length, now.view.childCount(folder) - first);
            for (int i = 0; i < count; i++) {
                into[i] = now.id(now.child(folder, first + i));
            }
        } catch (IOException e) {
            // The siblings are only a hint, and a node that has gone has none.
        }
    }

    long position(long id) throws ErrnoException {
        ViewGeneration holder = holder(id);
        return holder.position(holder.node(id));
    }

    boolean isFolder(long id) throws ErrnoException {
        ViewGeneration holder = holder(id);
        return holder.view.isFolder(holder.node(id));
    }

    /** Whether a node would keep its id if the other view were shown. */
    boolean isKeptBy(View next, long id) throws IOException {
        ViewGeneration now = current;
        int nextNode = next.find(now.view.path(now.node(id)));
        for (int node = now.node(id); node != View.ROOT; node = now.view.parent(node)) {
            if (!ViewGeneration.isSame(now.view, node, next, nextNode)) {
                return false;
            }
            nextNode = next.parent(nextNode);
        }
        return true;
    }

    OpenFile openUnlogged(long id) throws ErrnoException {
        return open(id, false, true);
    }

    /** The names that lead from the root to a node. */
    List<String> path(long id) throws ErrnoException {
        ViewGeneration holder = holder(id);
        return Names.segments(holder.view.path(holder.node(id)));
    }

    void missed(String path, int thread) {
        for (AccessListener listener : current.listeners) {
            listener.missed(path, thread);
        }
    }

    long newId() {
        return nextId.getAndIncrement();
    }

    /**
     * Whether a thread asks again for the replaced file that it was just refused. After {@code ESTALE} the kernel looks a
     * path up anew, and finds the new file. Only a link such as {@code /proc/self/exe} or {@code /dev/fd/7} leads to the old
     * file twice, and that is the file that it means.
     */
    private boolean isReopening(long id, int thread) {
        Long refused = refusedOpens.isEmpty() ? null : refusedOpens.remove(thread);
        boolean again = refused != null && refused == id;
        if (!again && !isCurrent(id)) {
            refusedOpens.put(thread, id);
        }
        return again;
    }

    private OpenFile open(long id, boolean logged, boolean evenIfStale) throws ErrnoException {
        ViewGeneration generation;
        int node;
        do {
            generation = evenIfStale ? holder(id) : current;
            node = generation.node(id);
        } while (!generation.retain());
        return new OpenFile(generation, node, logged);
    }

    /** The current generation, with the folder marked as visited. A first visit waits for a change that is under way. */
    private ViewGeneration visit(long folder) {
        markUsed();
        ViewGeneration now = current;
        if (now.visitedFolders.contains(folder)) {
            return now;
        }
        synchronized (this) {
            current.visitedFolders.add(folder);
            return current;
        }
    }

    /** The current generation, unless it lacks the node and a file is still open on it. */
    private ViewGeneration holder(long id) {
        ViewGeneration now = current;
        if (now.find(id) == View.ABSENT) {
            for (OpenFile file : openFiles.values()) {
                if (file.id() == id) {
                    return file.generation;
                }
            }
        }
        return now;
    }
}
