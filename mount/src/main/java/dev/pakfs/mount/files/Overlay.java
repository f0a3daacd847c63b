package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The names of a writable mount: the upper nodes, as they lie in the writes folder, over those of the view. Each change
 * is made on the disk first and in memory after, in an order that shows nothing wrong if it stops halfway.
 */
final class Overlay {
    private final ViewFilesystem view;
    private final WritesFolder disk;
    private final Map<Long, UpperNode> nodes = new ConcurrentHashMap<>();
    private final Map<Long, Integer> openCounts = new HashMap<>();
    // Files of the view that were changed and then removed, and must not come back as they were.
    private final Set<Long> gone = ConcurrentHashMap.newKeySet();
    private final UpperNode root;

    /** Puts a new node on the disk. */
    interface PathAction {
        void make(Path path) throws IOException;
    }

    Overlay(ViewFilesystem view, WritesFolder disk) throws IOException {
        this.view = view;
        this.disk = disk;
        this.root = new UpperNode(Filesystem.ROOT, view.attributes(Filesystem.ROOT));
        nodes.put(root.id, root);
        load(root);
    }

    private void load(UpperNode folder) throws IOException {
        disk.visit(path(folder), new WritesFolder.Visitor() {
            @Override
            public void hidden(String name) {
                folder.whiteouts.put(name, name);
            }

            @Override
            public void found(String name, Attributes attributes) throws IOException {
                if (folder.children.get(name) == null) {
                    UpperNode node = add(new UpperNode(view.newId(), attributes), folder, name);
                    if (attributes.isFolder()) {
                        load(node);
                    }
                }
            }
        });
    }

    /** Null if the node is the view's. It takes no lock, so that reads never wait for a change. */
    @Nullable
    UpperNode upper(long id) throws IOException {
        UpperNode node = nodes.get(id);
        if (node == null && gone.contains(id)) {
            throw new ErrnoException(Errno.ESTALE);
        }
        return node;
    }

    boolean isUpper(long id) {
        return nodes.containsKey(id);
    }

    Attributes attributes(long id) throws IOException {
        UpperNode node = upper(id);
        return node != null ? node.attributes() : view.attributes(id);
    }

    synchronized long lookup(long folderId, String name) throws IOException {
        UpperNode folder = upper(folderId);
        if (folder == null) {
            return view.lookup(folderId, name.getBytes(UTF_8));
        }
        UpperNode child = child(folder, name);
        return child != null ? child.id : below(folder, name);
    }

    synchronized long parent(long folderId) throws IOException {
        UpperNode folder = upper(folderId);
        return folder == null ? view.parent(folderId) : requireNonNullElse(folder.parent(), root).id;
    }

    synchronized void children(long folderId, long from, Filesystem.Children into) throws IOException {
        UpperNode folder = upper(folderId);
        if (folder == null) {
            view.children(folderId, from, into);
            return;
        }
        var merged = new MergedChildren(folder, from, into);
        long below = below(folder);
        if (below != Filesystem.ABSENT) {
            view.children(
                    below,
                    from,
                    (name, attributes) -> isCovered(folder, new String(name, UTF_8)) || merged.add(name, attributes));
        }
        merged.finish();
    }

    synchronized List<String> names(long id) throws IOException {
        UpperNode own = upper(id);
        if (own == null) {
            return view.path(id);
        }
        List<String> names = new ArrayList<>();
        for (UpperNode node = own; node != null && node.parent() != null; node = node.parent()) {
            names.add(0, node.name());
        }
        return names;
    }

    synchronized List<Long> upperFolders() {
        return nodes.values().stream()
                .filter(node -> node.attributes().isFolder())
                .map(node -> node.id)
                .toList();
    }

    /** Runs on the node's place on the disk, if it still has one. */
    synchronized void onDisk(UpperNode node, PathAction action) throws IOException {
        if (!node.isRemoved()) {
            action.make(path(node));
        }
    }

    /** Counts a user of the file, and says whether it is an upper one. */
    synchronized boolean retain(long id) throws IOException {
        UpperNode node = upper(id);
        if (node != null) {
            openChannel(node);
        }
        openCounts.merge(id, 1, Integer::sum);
        return node != null;
    }

    synchronized void release(long id) {
        openCounts.computeIfPresent(id, (key, count) -> count == 1 ? null : count - 1);
        closeIfUnused(id);
    }

    /** A removed file lives until the kernel forgets it, since someone who has just looked it up may still open it. */
    synchronized void forget(long id) {
        UpperNode node = nodes.get(id);
        if (node != null) {
            node.forget();
            closeIfUnused(id);
        }
    }

    synchronized UpperNode create(long folderId, String name, int mode, long size, PathAction maker)
            throws IOException {
        WritesFolder.checkName(name);
        if (lookup(folderId, name) != Filesystem.ABSENT) {
            throw new ErrnoException(Errno.EEXIST);
        }
        UpperNode folder = upperFolder(folderId);
        maker.make(path(folder).resolve(name));
        long now = System.currentTimeMillis();
        folder.setModified(now);
        return add(new UpperNode(view.newId(), new Attributes(0, mode, size, now)), folder, name);
    }

    /** Makes a finished copy stand for a file or link of the view, under the same id. The draft may be left over. */
    synchronized UpperNode adopt(Attributes attributes, Path draft) throws IOException {
        long id = attributes.node();
        UpperNode earlier = upper(id);
        if (earlier != null) {
            return earlier;
        }
        var node = new UpperNode(id, attributes);
        List<String> names = view.path(id);
        boolean isShown = resolve(names) == id;
        try {
            if (openCounts.containsKey(id)) {
                node.setChannel(WritesFolder.open(draft, attributes.mode()));
            } else if (!isShown) {
                throw new ErrnoException(Errno.ESTALE);
            }
            if (isShown) {
                UpperNode folder = upperFolder(names.subList(0, names.size() - 1));
                String name = names.get(names.size() - 1);
                Files.move(draft, path(folder).resolve(name), StandardCopyOption.ATOMIC_MOVE);
                node.attach(folder, name);
            }
        } catch (IOException e) {
            node.closeChannel();
            throw e;
        }
        node.forget();
        nodes.put(id, node);
        return node;
    }

    /** The folder as an upper one, made on the disk with all that lead to it if need be. */
    synchronized UpperNode upperFolder(long id) throws IOException {
        UpperNode folder = upper(id);
        if (folder != null && folder.isRemoved()) {
            throw new ErrnoException(Errno.ENOENT);
        }
        return folder != null ? folder : upperFolder(view.path(id));
    }

    private UpperNode upperFolder(List<String> names) throws IOException {
        UpperNode folder = root;
        for (String name : names) {
            UpperNode child = child(folder, name);
            if (child == null) {
                long id = below(folder, name);
                if (id == Filesystem.ABSENT) {
                    throw new ErrnoException(Errno.ENOENT);
                }
                Attributes attributes = view.attributes(id);
                WritesFolder.setMode(Files.createDirectory(path(folder).resolve(name)), attributes.mode());
                child = add(new UpperNode(id, attributes), folder, name);
            }
            folder = child;
        }
        return folder;
    }

    /** Gives the id of what it removed. */
    synchronized long remove(long folderId, String name, boolean isFolder) throws IOException {
        long id = existing(folderId, name);
        checkRemovable(id, isFolder);
        UpperNode folder = upperFolder(folderId);
        addWhiteout(folder, name);
        UpperNode node = child(folder, name);
        if (node != null) {
            prepareToRemove(node);
            Files.delete(path(node));
            node.detach();
        }
        folder.setModified(System.currentTimeMillis());
        return id;
    }

    /** Moves a node that is wholly in the upper layer. Gives the id of what it replaced, or {@link Filesystem#ABSENT}. */
    synchronized long move(UpperNode node, long folderId, String name) throws IOException {
        WritesFolder.checkName(name);
        UpperNode from = node.parent();
        if (from == null) {
            throw new ErrnoException(Errno.ENOENT);
        }
        long found = lookup(folderId, name);
        long replacedId = found == node.id ? Filesystem.ABSENT : found;
        if (replacedId != Filesystem.ABSENT) {
            checkRemovable(replacedId, node.attributes().isFolder());
        }
        UpperNode folder = upperFolder(folderId);
        addWhiteout(from, node.name());
        if (node.attributes().isFolder()) {
            addWhiteout(folder, name);
        }
        UpperNode replaced = replacedId == Filesystem.ABSENT ? null : child(folder, name);
        if (replaced != null) {
            prepareToRemove(replaced);
            // Under the old spelling first, so that the disk never has both or neither.
            moveOnDisk(node, folder, replaced.name(), replaced);
        }
        if (replaced == null || !name.equals(node.name())) {
            moveOnDisk(node, folder, name, null);
        }
        from.setModified(System.currentTimeMillis());
        folder.setModified(System.currentTimeMillis());
        return replacedId;
    }

    synchronized long existing(long folderId, String name) throws IOException {
        long id = lookup(folderId, name);
        if (id == Filesystem.ABSENT) {
            throw new ErrnoException(Errno.ENOENT);
        }
        return id;
    }

    private void moveOnDisk(UpperNode node, UpperNode folder, String name, @Nullable UpperNode replaced)
            throws IOException {
        Files.move(path(node), path(folder).resolve(name), StandardCopyOption.ATOMIC_MOVE);
        if (replaced != null) {
            replaced.detach();
        }
        node.detach();
        node.attach(folder, name);
    }

    private void checkRemovable(long id, boolean asFolder) throws IOException {
        if (attributes(id).isFolder() != asFolder) {
            throw new ErrnoException(asFolder ? Errno.ENOTDIR : Errno.EISDIR);
        } else if (asFolder) {
            List<Attributes> first = new ArrayList<>();
            children(id, 0, (name, child) -> !first.add(child));
            if (!first.isEmpty()) {
                throw new ErrnoException(Errno.ENOTEMPTY);
            }
        }
    }

    private void prepareToRemove(UpperNode node) throws IOException {
        if (node.attributes().isFolder()) {
            WritesFolder.clear(path(node));
        } else if (!node.attributes().isLink()) {
            openChannel(node);
        }
    }

    private void addWhiteout(UpperNode folder, String name) throws IOException {
        if (below(folder, name) != Filesystem.ABSENT) {
            WritesFolder.addWhiteout(path(folder).resolve(name));
            folder.whiteouts.put(name, name);
        }
    }

    private void openChannel(UpperNode file) throws IOException {
        if (!file.hasChannel()) {
            file.setChannel(WritesFolder.open(path(file), file.attributes().mode()));
        }
    }

    private void closeIfUnused(long id) {
        UpperNode node = nodes.get(id);
        if (node != null && !openCounts.containsKey(id) && (!node.isRemoved() || node.isForgotten())) {
            node.closeChannel();
            if (node.isRemoved()) {
                if (view.isCurrent(id)) {
                    gone.add(id);
                }
                nodes.remove(id);
            }
        }
    }

    private UpperNode add(UpperNode node, UpperNode folder, String name) {
        node.attach(folder, name);
        nodes.put(node.id, node);
        return node;
    }

    private long resolve(List<String> names) throws IOException {
        long id = Filesystem.ROOT;
        for (int i = 0; i < names.size() && id != Filesystem.ABSENT; i++) {
            id = lookup(id, names.get(i));
        }
        return id;
    }

    /** The view's node at the same path, unless it is hidden. It is found anew each time, as the view may change. */
    private long below(UpperNode node) throws IOException {
        UpperNode parent = node.parent();
        return parent != null ? below(parent, node.name()) : node.isRemoved() ? Filesystem.ABSENT : Filesystem.ROOT;
    }

    private long below(UpperNode folder, String name) throws IOException {
        return hasWhiteout(folder, name) ? Filesystem.ABSENT : inView(folder, name);
    }

    private long inView(UpperNode folder, String name) throws IOException {
        long id = below(folder);
        return id == Filesystem.ABSENT ? id : view.lookup(id, name.getBytes(UTF_8));
    }

    private boolean isCovered(UpperNode folder, String name) throws IOException {
        return child(folder, name) != null || hasWhiteout(folder, name);
    }

    private @Nullable UpperNode child(UpperNode folder, String name) throws IOException {
        return find(folder, folder.children, name);
    }

    private boolean hasWhiteout(UpperNode folder, String name) throws IOException {
        return find(folder, folder.whiteouts, name) != null;
    }

    /** Names that differ in the case of letters beyond A to Z stand for each other, unless the view has a file for each. */
    private <V> @Nullable V find(UpperNode folder, NameMap<V> map, String name) throws IOException {
        V exact = map.get(name);
        for (String other : exact == null ? map.spellingsOf(name) : Set.<String>of()) {
            if (inView(folder, other) == inView(folder, name)) {
                return map.get(other);
            }
        }
        return exact;
    }

    private Path path(UpperNode node) {
        UpperNode parent = node.parent();
        return parent == null ? disk.root() : path(parent).resolve(node.name());
    }
}
