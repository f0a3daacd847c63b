package dev.pakfs.mount.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.AccessListener;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.Entry;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Tree;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a mount shows, in the terms that both back ends share. Node ids, which are also the inode numbers, are made
 * here and nowhere else; they are the same for the same sources. Any thread may call anything.
 */
public final class Filesystem {
    static final long ROOT = 1;
    static final long ABSENT = 0;

    private static final String CONTAINER = "user.pakfs.container";
    private static final String CODEC = "user.pakfs.codec";

    private final Tree tree;
    private final AccessListener[] listeners;
    private final Consumer<String> problems;
    private final long folderTime;
    private final Map<Long, OpenFile> openFiles = new ConcurrentHashMap<>();
    private final AtomicLong lastHandle = new AtomicLong();
    private volatile @Nullable Totals totals;

    /** The sums that {@code statfs} shows. */
    public record Totals(long files, long bytes) {
        /** At least one, so that {@code df} lists an empty mount too. */
        long blocks() {
            return Math.max(1, (bytes + Attributes.BLOCK_SIZE - 1) / Attributes.BLOCK_SIZE);
        }
    }

    /** {@code problems} hears why a request failed, which an error number cannot say. */
    public Filesystem(Tree tree, List<AccessListener> listeners, Consumer<String> problems) {
        this.tree = tree;
        this.listeners = listeners.toArray(new AccessListener[0]);
        this.problems = problems;
        long newest = 0;
        for (Layer layer : tree.layers()) {
            if (layer.container().names().size() > 0) {
                newest = Math.max(newest, layer.container().modified(0));
            }
        }
        this.folderTime = newest;
    }

    public Totals totals() {
        Totals known = totals;
        if (known == null) {
            long files = 0;
            long bytes = 0;
            for (int node = Tree.ROOT; node < tree.nodeLimit(); node++) {
                if (tree.isFile(node)) {
                    files++;
                    bytes += tree.entry(node).size();
                }
            }
            known = new Totals(files, bytes);
            totals = known;
        }
        return known;
    }

    /** How many times a file has been opened. */
    public long opens() {
        return lastHandle.get();
    }

    /** Whether every read must come to us, and none be served from the kernel's cache. */
    boolean wantsReads() {
        for (AccessListener listener : listeners) {
            if (listener.wantsReads()) {
                return true;
            }
        }
        return false;
    }

    /** Names are UTF-8 bytes from end to end, so the locale plays no part. */
    long lookup(long folder, byte[] name, int start, int length) {
        return id(tree.lookup(node(folder), name, start, length));
    }

    Attributes attributes(long id) {
        if (!tree.isFile(node(id))) {
            return new Attributes(id, Attributes.FOLDER | 0755, Attributes.BLOCK_SIZE, folderTime);
        }
        Entry entry = tree.entry(node(id));
        return new Attributes(
                id, Attributes.FILE | (entry.isExecutable() ? 0755 : 0644), entry.size(), entry.modified());
    }

    /** 0 for a folder. */
    long fileSize(long id) {
        return tree.isFile(node(id)) ? tree.entry(node(id)).size() : 0;
    }

    /** The node that is listed some places after this one, or {@link #ABSENT}. */
    long sibling(long id, int places) {
        int folder = tree.parent(node(id));
        int index = tree.indexInFolder(node(id)) + places;
        return index < tree.childCount(folder) ? id(tree.child(folder, index)) : ABSENT;
    }

    /** The length of a folder's listing, which starts with "." and "..". */
    int listingSize(long folder) {
        return 2 + tree.childCount(node(folder));
    }

    long listedNode(long folder, int place) {
        return place == 0 ? folder : id(place == 1 ? tree.parent(node(folder)) : tree.child(node(folder), place - 2));
    }

    byte[] listedName(long folder, int place) {
        return place < 2 ? ".".repeat(place + 1).getBytes(UTF_8) : tree.name(tree.child(node(folder), place - 2));
    }

    /** The names of the extended attributes, each ended by a zero. */
    byte[] attributeNames(long id) {
        return (tree.isFile(node(id)) ? CONTAINER + '\0' + CODEC + '\0' : "").getBytes(UTF_8);
    }

    byte @Nullable [] attribute(long id, String name) {
        if (!tree.isFile(node(id)) || !(name.equals(CONTAINER) || name.equals(CODEC))) {
            return null;
        }
        Entry entry = tree.entry(node(id));
        return (name.equals(CONTAINER)
                        ? entry.layer().name()
                        : Names.fold(entry.codec().name()))
                .getBytes(UTF_8);
    }

    /** Gives a handle, to be released. */
    long open(long file, int thread) {
        long handle = lastHandle.incrementAndGet();
        openFiles.put(handle, new OpenFile(node(file), tree.entry(node(file))));
        for (AccessListener listener : listeners) {
            listener.opened(tree, node(file), thread);
        }
        return handle;
    }

    /** The kernel takes a short read for the end of the file, so this fills the whole range up to there or fails. */
    int read(long handle, long position, ByteBuffer into, int thread) throws PakfsException {
        OpenFile file = requireNonNull(openFiles.get(handle));
        int length = (int) Math.max(0, Math.min(into.remaining(), file.entry.size() - position));
        if (length > 0) {
            try {
                file.content().read(position, into.limit(into.position() + length));
            } catch (PakfsException e) {
                throw e.reading(tree.path(file.node));
            }
            for (AccessListener listener : listeners) {
                listener.read(tree, file.node, thread, position, length);
            }
        }
        return length;
    }

    /** Reads a whole file for the kernel's cache, which is no access that a log should show. */
    void readUnseen(long file, ByteBuffer into) throws PakfsException {
        try (Content content = tree.entry(node(file)).open()) {
            content.read(0, into.limit((int) content.size()));
        }
    }

    void release(long handle) {
        OpenFile file = openFiles.remove(handle);
        if (file != null) {
            file.close();
        }
    }

    /** Reports what a request threw, and gives the error to answer it with. It does not throw. */
    int failed(Throwable cause) {
        try {
            problems.accept(cause instanceof PakfsException ? cause.getMessage() : "internal error: " + cause);
        } catch (RuntimeException | Error e) {
            // The answer matters more than the report.
        }
        return Errno.EIO;
    }

    private static long id(int node) {
        return node - Tree.ROOT + ROOT;
    }

    private static int node(long id) {
        return (int) (id - ROOT) + Tree.ROOT;
    }

    /** Its content is opened by the first read, which never comes if the kernel has the file cached. */
    private static final class OpenFile {
        final int node;
        final Entry entry;
        private @Nullable Content content;

        OpenFile(int node, Entry entry) {
            this.node = node;
            this.entry = entry;
        }

        synchronized Content content() throws PakfsException {
            if (content == null) {
                content = entry.open();
            }
            return content;
        }

        synchronized void close() {
            if (content != null) {
                content.close();
            }
        }
    }
}
