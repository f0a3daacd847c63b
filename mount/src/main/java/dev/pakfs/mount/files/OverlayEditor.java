package dev.pakfs.mount.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;

/**
 * Changes the names of an {@link Overlay}. Each change is made on the disk first and in memory after, in an order that
 * shows nothing wrong if it stops halfway. Callers hold the lock of {@link WritableFilesystem}.
 */
record OverlayEditor(Overlay overlay, UpperFiles files, ViewFilesystem view, WritesFolder disk) {
    /** Puts a new node on the disk. */
    interface Creator {
        void create(Path path) throws IOException;
    }

    UpperNode create(long folderId, String name, int mode, Creator creator) throws IOException {
        checkName(name);
        if (overlay.lookup(folderId, name) != Filesystem.ABSENT) {
            throw new ErrnoException(Errno.EEXIST);
        }
        UpperNode folder = upperFolder(folderId);
        creator.create(overlay.path(folder).resolve(name));
        folder.setModified(Instant.now());
        UpperNode node = overlay.register(new Attributes(view.newId(), mode, 0, Instant.now()));
        node.attach(folder, name, node.id);
        dropWhiteoutUnder(node, folder);
        return node;
    }

    /**
     * Makes a finished copy stand for a file or link of the view, under the same id. The copy of a file that was unlinked
     * while open gets no name. Any other copy that could get none is refused, since what was written to it would be lost.
     */
    void adopt(Attributes attributes, Path draft, boolean isUnchanged) throws IOException {
        long id = attributes.node();
        List<String> names = view.path(id);
        boolean isUnlinked = overlay.isUnlinked(id);
        if (isUnlinked ? !files.isOpen(id) : overlay.resolve(names) != id) {
            throw new ErrnoException(Errno.ESTALE);
        }
        var node = new UpperNode(attributes);
        node.isUnchangedCopy = isUnchanged;
        try {
            if (files.isOpen(id)) {
                node.openChannel(draft);
            }
            if (!isUnlinked) {
                String name = names.get(names.size() - 1);
                checkName(name);
                UpperNode folder = upperFolder(names.subList(0, names.size() - 1));
                Path path = overlay.path(folder);
                HostAttributes.keepingTime(
                        disk.root(),
                        () -> HostAttributes.keepingTime(
                                path, () -> Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE)));
                node.attach(folder, name, view.position(id));
            }
        } catch (IOException e) {
            node.closeChannel();
            throw e;
        }
        overlay.register(node);
        // The kernel may have forgotten an unlinked file already, and will not say so again.
        files.forget(id);
    }

    /** Deletes a copy that was never changed, if the view has a newer file to show in its place. */
    void dropUnchangedCopy(UpperNode node) throws IOException {
        UpperNode folder = node.parent();
        if (node.isUnchangedCopy && folder != null && !view.isCurrent(node.id) && !files.isOpen(node.id)) {
            long newer = overlay.below(folder, node.name());
            if (newer != Filesystem.ABSENT && !view.isFolder(newer)) {
                HostAttributes.keepingTime(overlay.path(folder), () -> Files.delete(overlay.path(node)));
                node.detach();
                files.forget(node.id);
            }
        }
    }

    /** The folder as an upper one. If need be it is made on the disk, with all that lead to it. */
    UpperNode upperFolder(long id) throws IOException {
        UpperNode folder = overlay.upper(id);
        if (folder == null ? overlay.isUnlinked(id) : folder.isRemoved()) {
            throw new ErrnoException(Errno.ENOENT);
        }
        return folder != null ? folder : upperFolder(view.path(id));
    }

    private UpperNode upperFolder(List<String> names) throws IOException {
        UpperNode folder = overlay.root;
        for (String name : names) {
            UpperNode child = overlay.child(folder, name);
            folder = child != null ? child : copyUpFolder(folder, name);
        }
        return folder;
    }

    /** It is made as a draft, so that it never shows with the wrong mode or time. */
    private UpperNode copyUpFolder(UpperNode parent, String name) throws IOException {
        checkName(name);
        Attributes shipped = view.attributes(overlay.existing(parent.id, name));
        Path draft = disk.newDraft();
        Path above = overlay.path(parent);
        HostAttributes.keepingTime(disk.root(), () -> {
            try {
                disk.setFolderMode(Files.createDirectory(draft), shipped.mode());
                HostAttributes.setModified(draft, shipped.mode(), shipped.modified());
                HostAttributes.keepingTime(
                        above, () -> Files.move(draft, above.resolve(name), StandardCopyOption.ATOMIC_MOVE));
            } finally {
                WritesFolder.delete(draft);
            }
        });
        UpperNode folder = overlay.register(shipped);
        folder.attach(parent, name, view.position(folder.id));
        return folder;
    }

    /** Gives the id of what it removed. */
    long remove(long folderId, String name, boolean isFolder) throws IOException {
        long id = overlay.existing(folderId, name);
        checkRemovable(id, isFolder);
        UpperNode folder = upperFolder(folderId);
        addWhiteout(folder, name);
        UpperNode node = overlay.child(folder, name);
        if (node != null) {
            prepareToRemove(node);
            Files.delete(overlay.path(node));
            detach(node);
        }
        overlay.markUnlinked(id);
        folder.setModified(Instant.now());
        return id;
    }

    /** Moves a node that is wholly in the upper layer. Gives the id of what it replaced, or {@link Filesystem#ABSENT}. */
    long move(UpperNode node, long folderId, String name) throws IOException {
        UpperNode from = node.parent();
        if (from == null) {
            throw new ErrnoException(Errno.ENOENT);
        }
        long replacedId = checkMove(node.id, folderId, name);
        UpperNode folder = upperFolder(folderId);
        // A new name in the same folder keeps its place, or a program that renames each file it lists would never end.
        long position = replacedId != Filesystem.ABSENT
                ? overlay.position(replacedId)
                : from.equals(folder) ? node.position() : view.newId();
        addWhiteout(from, node.name());
        UpperNode replaced = replacedId == Filesystem.ABSENT ? null : overlay.child(folder, name);
        if (node.attributes().isFolder()) {
            // Otherwise a folder of the view with the new name would be merged into this one.
            addWhiteout(folder, name);
        }
        if (replaced != null) {
            prepareToRemove(replaced);
            // Under the old spelling first, so that the disk never has both or neither.
            Files.move(overlay.path(node), overlay.path(replaced), StandardCopyOption.ATOMIC_MOVE);
            detach(replaced);
            node.attach(folder, replaced.name(), position);
        }
        if (replaced == null || !name.equals(node.name())) {
            Files.move(overlay.path(node), overlay.path(folder).resolve(name), StandardCopyOption.ATOMIC_MOVE);
            node.attach(folder, name, position);
        }
        overlay.markUnlinked(replacedId);
        dropWhiteoutUnder(node, folder);
        from.setModified(Instant.now());
        folder.setModified(Instant.now());
        return replacedId;
    }

    /** Refuses a move that cannot be made. Gives the id of what it would replace, or {@link Filesystem#ABSENT}. */
    long checkMove(long id, long folderId, String name) throws IOException {
        checkName(name);
        long found = overlay.lookup(folderId, name);
        if (found == id || found == Filesystem.ABSENT) {
            return Filesystem.ABSENT;
        }
        checkRemovable(found, overlay.isFolder(id));
        return found;
    }

    private static void checkName(String name) throws ErrnoException {
        if (Marks.isReserved(name)) {
            throw new ErrnoException(Errno.EINVAL);
        }
    }

    private void checkRemovable(long id, boolean asFolder) throws IOException {
        if (overlay.isFolder(id) != asFolder) {
            throw new ErrnoException(asFolder ? Errno.ENOTDIR : Errno.EISDIR);
        } else if (asFolder) {
            overlay.children(id, 0, (name, child, position) -> {
                throw new ErrnoException(Errno.ENOTEMPTY);
            });
        }
    }

    private void prepareToRemove(UpperNode node) throws IOException {
        Attributes last = overlay.attributes(node);
        if (last.isFolder()) {
            Marks.clear(overlay.path(node));
        } else if (!last.isLink()) {
            node.openChannel(overlay.path(node));
        }
    }

    private void detach(UpperNode node) {
        node.detach();
        files.removed(node);
    }

    private void addWhiteout(UpperNode folder, String name) throws IOException {
        if (overlay.below(folder, name) != Filesystem.ABSENT) {
            Marks.addWhiteout(overlay.path(folder), name);
            folder.whiteouts.put(name, name);
        }
    }

    /** A file hides the view's by itself. So after an editor has saved by way of a rename, the folder holds just that file. */
    private void dropWhiteoutUnder(UpperNode node, UpperNode folder) throws IOException {
        String hidden = folder.whiteouts.get(node.name());
        if (hidden != null && !node.attributes().isFolder()) {
            WritesFolder.delete(Marks.whiteout(overlay.path(folder), hidden));
            folder.whiteouts.remove(hidden);
        }
    }
}
