package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The names of a writable mount: the upper nodes, as they lie in the writes folder, over the nodes of the view. Callers
 * hold the lock of {@link WritableFilesystem}, except where a method says otherwise.
 */
final class Overlay {
    final UpperNode root;

    private final ViewFilesystem view;
    private final Path disk;
    private final Map<Long, UpperNode> nodes = new ConcurrentHashMap<>();
    // Nodes of the view that were removed or replaced. Someone may still have them open, but no name leads to them.
    private final Set<Long> unlinked = ConcurrentHashMap.newKeySet();
    // Those of them that had been changed, and must not come back as they were shipped.
    private final Set<Long> forgotten = ConcurrentHashMap.newKeySet();

    Overlay(ViewFilesystem view, Path disk, Consumer<String> warnings) throws IOException {
        this.view = view;
        this.disk = disk;
        this.root = new UpperNode(view.attributes(Filesystem.ROOT));
        nodes.put(root.id, root);
        load(root, disk, warnings);
    }

    private void load(UpperNode folder, Path path, Consumer<String> warnings) throws IOException {
        for (Path child : WritesFolder.sortedChildren(path)) {
            String name = String.valueOf(child.getFileName());
            if (Marks.isOfOtherVersion(name)) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        disk,
                        "a newer pakfs wrote it",
                        "Use that one, or another folder");
            } else if (Marks.isReserved(name)) {
                Marks.whiteoutIn(child).ifPresent(hidden -> folder.whiteouts.put(hidden, hidden));
                Marks.modeIn(child).ifPresent(mode -> folder.setMode(Attributes.FOLDER | mode));
                continue;
            }
            Attributes attributes = HostAttributes.read(child, view.newId());
            if (!path.resolve(name).equals(child)) {
                warnings.accept(child + ": it is left out, as its name is not UTF-8. Rename it.");
            } else if (attributes.mode() == 0) {
                warnings.accept(child + ": it is left out, as it is no file, folder or link. Remove it.");
            } else if (folder.children.get(name) != null) {
                warnings.accept(child + ": it is left out, as another name there differs only in case. Rename it.");
            } else {
                UpperNode node = register(attributes);
                node.attach(folder, name, node.id);
                if (attributes.isFolder()) {
                    load(node, child, warnings);
                }
            }
        }
    }

    /** Null if the node is the view's. This needs no lock. */
    @Nullable
    UpperNode upper(long id) throws ErrnoException {
        UpperNode node = nodes.get(id);
        if (node == null && forgotten.contains(id)) {
            throw new ErrnoException(Errno.ESTALE);
        }
        return node;
    }

    /** The upper node of this id, or null. This needs no lock. */
    @Nullable
    UpperNode registered(long id) {
        return nodes.get(id);
    }

    /** This needs no lock. */
    boolean isUpper(long id) {
        return nodes.containsKey(id);
    }

    /** Whether a node of the view has been removed or replaced. This needs no lock. */
    boolean isUnlinked(long id) {
        return unlinked.contains(id);
    }

    void markUnlinked(long id) {
        if (view.isCurrent(id)) {
            unlinked.add(id);
        }
    }

    /** A new upper node, which has no name yet. */
    UpperNode register(Attributes attributes) {
        return register(new UpperNode(attributes));
    }

    UpperNode register(UpperNode node) {
        nodes.put(node.id, node);
        return node;
    }

    void unregister(UpperNode node) {
        if (view.isCurrent(node.id)) {
            forgotten.add(node.id);
        }
        nodes.remove(node.id);
    }

    List<UpperNode> upperFolders() {
        return nodes.values().stream()
                .filter(node -> node.attributes().isFolder())
                .toList();
    }

    boolean isFolder(long id) throws ErrnoException {
        UpperNode node = upper(id);
        return node == null ? view.isFolder(id) : node.attributes().isFolder();
    }

    long position(long id) throws ErrnoException {
        UpperNode node = upper(id);
        return node == null ? view.position(id) : node.position();
    }

    Attributes attributes(UpperNode node) throws IOException {
        if (node.needsStat()) {
            node.refresh(path(node));
        }
        return node.attributes();
    }

    long lookup(long folderId, String name) throws IOException {
        UpperNode folder = upper(folderId);
        if (folder == null) {
            return view.lookup(folderId, name.getBytes(UTF_8));
        }
        UpperNode child = child(folder, name);
        return child != null ? child.id : below(folder, name);
    }

    long existing(long folderId, String name) throws IOException {
        long id = lookup(folderId, name);
        if (id == Filesystem.ABSENT) {
            throw new ErrnoException(Errno.ENOENT);
        }
        return id;
    }

    /** The node that these names lead to from the root, or {@link Filesystem#ABSENT}. */
    long resolve(List<String> names) throws IOException {
        long id = Filesystem.ROOT;
        for (int i = 0; i < names.size() && id != Filesystem.ABSENT; i++) {
            id = lookup(id, names.get(i));
        }
        return id;
    }

    long parent(long folderId) throws ErrnoException {
        UpperNode folder = upper(folderId);
        return folder == null ? view.parent(folderId) : requireNonNullElse(folder.parent(), root).id;
    }

    void children(long folderId, long from, Filesystem.Children into) throws IOException {
        UpperNode folder = upper(folderId);
        if (folder == null) {
            view.children(folderId, from, into);
            return;
        }
        var merged = new MergedChildren(this, folder, from, into);
        long below = below(folder);
        if (below != Filesystem.ABSENT) {
            view.children(below, from, merged);
        }
        merged.finish();
    }

    /** The names that lead from the root to a node. */
    List<String> names(long id) throws ErrnoException {
        UpperNode upper = upper(id);
        return upper == null ? view.path(id) : names(upper);
    }

    List<String> names(UpperNode upper) {
        List<String> names = new ArrayList<>();
        for (UpperNode node = upper; node != null && node.parent() != null; node = node.parent()) {
            names.add(0, node.name());
        }
        return names;
    }

    /** Where a node that has not been removed lies on the host. */
    Path path(UpperNode node) {
        UpperNode parent = node.parent();
        return parent == null ? disk : path(parent).resolve(node.name());
    }

    /** The view's node of this name in the folder, unless a whiteout hides it, or {@link Filesystem#ABSENT}. */
    long below(UpperNode folder, String name) throws IOException {
        return find(folder, folder.whiteouts, name) != null ? Filesystem.ABSENT : inView(folder, name);
    }

    /** Whether an upper node or a whiteout hides the view's node of this name. */
    boolean isCovered(UpperNode folder, String name) throws IOException {
        return child(folder, name) != null || find(folder, folder.whiteouts, name) != null;
    }

    @Nullable
    UpperNode child(UpperNode folder, String name) throws IOException {
        return find(folder, folder.children, name);
    }

    /** The view's node at the same path. It is found anew each time, as the view may change. */
    private long below(UpperNode node) throws IOException {
        UpperNode parent = node.parent();
        return parent != null ? below(parent, node.name()) : node.isRemoved() ? Filesystem.ABSENT : Filesystem.ROOT;
    }

    private long inView(UpperNode folder, String name) throws IOException {
        long id = below(folder);
        return id == Filesystem.ABSENT ? id : view.lookup(id, name.getBytes(UTF_8));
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
}
