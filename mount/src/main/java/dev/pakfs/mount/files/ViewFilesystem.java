package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.OldView;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A view, read-only. Once another is shown, a node that has changed is stale to all but the files that are open on it. */
public final class ViewFilesystem implements Filesystem {
    private final Map<Long, OpenFile> openFiles = new ConcurrentHashMap<>();
    private final AtomicLong lastHandle = new AtomicLong();
    private final AtomicLong lastId;
    private volatile ViewGeneration current;

    public ViewFilesystem(OldView view, List<AccessListener> listeners) {
        current = new ViewGeneration(view, listeners);
        lastId = new AtomicLong(current.id(view.tree().nodeLimit() - 1));
    }

    @Override
    public synchronized StaleNodes show(OldView view, List<AccessListener> listeners) {
        ViewGeneration last = current;
        ViewGeneration next = last.followedBy(view, listeners, this::newId);
        current = next;

        Set<Long> nodes = new LinkedHashSet<>();
        for (OpenFile file : openFiles.values()) {
            if (next.find(file.id()) == Tree.ABSENT && last.find(file.id()) != Tree.ABSENT) {
                file.pin();
                nodes.add(file.id());
            }
        }
        last.release();
        Set<Long> folders = new HashSet<>();
        next.absentFrom(last).forEach(node -> folders.add(next.id(next.tree.parent(node))));
        last.absentFrom(next).forEach(node -> {
            nodes.add(last.id(node));
            folders.add(last.id(last.tree.parent(node)));
        });
        return new StaleNodes(List.copyOf(nodes), folders, id -> last.tree.path(last.find(id)));
    }

    /** How many times a file has been opened. */
    public long opens() {
        return lastHandle.get();
    }

    @Override
    public Totals totals() {
        return current.totals();
    }

    @Override
    public long lookup(long folder, byte[] name) throws ErrnoException {
        ViewGeneration now = current;
        int node = now.tree.lookup(now.node(folder), name, 0, name.length);
        return node == Tree.ABSENT || !now.view.shows(node) ? ABSENT : now.id(node);
    }

    @Override
    public Attributes attributes(long id) throws ErrnoException {
        ViewGeneration holder = holder(id);
        return holder.attributes(holder.node(id));
    }

    @Override
    public long parent(long folder) throws ErrnoException {
        ViewGeneration now = current;
        return now.id(now.tree.parent(now.node(folder)));
    }

    @Override
    public void children(long folder, long from, Children into) throws ErrnoException {
        ViewGeneration now = current;
        now.children(now.node(folder), from, into);
    }

    /** A folder that has gone is as one that was removed while it was being listed: it has nothing more. */
    @Override
    public void list(long folder, long offset, Listing into) throws IOException {
        if (isCurrent(folder)) {
            Filesystem.super.list(folder, offset, into);
        }
    }

    @Override
    public boolean isNameCacheable(long file, byte @Nullable [] name) {
        ViewGeneration now = current;
        int node = now.find(file);
        return node != Tree.ABSENT && (name == null || Arrays.equals(name, now.tree.name(node)));
    }

    @Override
    public byte[] target(long link) throws ErrnoException {
        ViewGeneration now = current;
        return requireNonNull(now.view.target(now.node(link))).getBytes(UTF_8);
    }

    @Override
    public Map<String, String> xattrs(long id) throws ErrnoException {
        ViewGeneration holder = holder(id);
        int node = holder.node(id);
        Map<String, String> labels = new LinkedHashMap<>();
        if (holder.tree.isFile(node)) {
            Entry entry = holder.tree.entry(node);
            labels.put("user.pakfs.container", entry.layer().name());
            labels.put("user.pakfs.codec", Names.fold(entry.codec().name()));
        }
        return labels;
    }

    @Override
    public long open(long id, boolean forReading, int thread) throws ErrnoException {
        OpenFile file = open(id, forReading, false);
        try {
            for (int i = 0; forReading && i < file.generation.listeners.length; i++) {
                file.generation.listeners[i].opened(file.generation.tree, file.node, thread);
            }
        } catch (RuntimeException | Error e) {
            file.close();
            throw e;
        }
        long handle = lastHandle.incrementAndGet();
        openFiles.put(handle, file);
        return handle;
    }

    @Override
    public boolean wantsReads(long file) {
        ViewGeneration holder = holder(file);
        int node = holder.find(file);
        for (AccessListener listener : holder.listeners) {
            if (node != Tree.ABSENT && listener.wantsReads(node)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int read(long handle, long position, ByteBuffer into, int thread) throws PakfsException {
        return requireNonNull(openFiles.get(handle)).read(position, into, thread);
    }

    @Override
    public void release(long handle) {
        OpenFile file = openFiles.remove(handle);
        if (file != null) {
            file.close();
        }
    }

    /** Reads a whole file for the kernel's cache, which is no access that a log should show. */
    public void readUnheard(long id, ByteBuffer into) throws IOException {
        try (OpenFile file = openUnheard(id)) {
            file.read(0, into, 0);
        }
    }

    /** 0 for all but a current file. */
    public long fileSize(long id) {
        ViewGeneration now = current;
        int node = now.find(id);
        return node != Tree.ABSENT && now.tree.isFile(node)
                ? now.tree.entry(node).size()
                : 0;
    }

    /** The node that the tree lists some places after this one, or {@link #ABSENT}. */
    public long sibling(long id, int places) {
        ViewGeneration now = current;
        int node = now.find(id);
        if (node == Tree.ABSENT) {
            return ABSENT;
        }
        int folder = now.tree.parent(node);
        int index = now.tree.indexInFolder(node) + places;
        return index < now.tree.childCount(folder) ? now.id(now.tree.child(folder, index)) : ABSENT;
    }

    OpenFile openUnheard(long id) throws ErrnoException {
        return open(id, false, true);
    }

    @Override
    public boolean isCurrent(long id) {
        return current.find(id) != Tree.ABSENT;
    }

    /** The names that lead from the root to a node. */
    List<String> path(long id) throws ErrnoException {
        ViewGeneration holder = holder(id);
        return Names.segments(holder.tree.path(holder.node(id)));
    }

    void missed(String path, int thread) {
        for (AccessListener listener : current.listeners) {
            listener.missed(path, thread);
        }
    }

    long newId() {
        return lastId.incrementAndGet();
    }

    private OpenFile open(long id, boolean heard, boolean evenIfStale) throws ErrnoException {
        ViewGeneration generation;
        int node;
        do {
            generation = evenIfStale ? holder(id) : current;
            node = generation.node(id);
        } while (!generation.retain());
        return new OpenFile(generation, node, heard);
    }

    /** The current generation, unless it lacks the node and a file is still open on it. */
    private ViewGeneration holder(long id) {
        ViewGeneration now = current;
        if (now.find(id) == Tree.ABSENT) {
            for (OpenFile file : openFiles.values()) {
                if (file.id() == id) {
                    return file.generation;
                }
            }
        }
        return now;
    }
}
