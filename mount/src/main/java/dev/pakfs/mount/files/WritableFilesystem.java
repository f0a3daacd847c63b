package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.View;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A view with a writable layer over it. A file of the view is copied up when it is first changed, and keeps its id, so
 * that the kernel's locks, the page cache and all who have it open see one file. One lock guards the names.
 */
public final class WritableFilesystem implements Filesystem {
    /** Wine takes a folder that has this name to ignore case, and then does not search it after each miss. */
    private static final String CASE_PROBE = ".ciopfs";

    private static final int SET_UID = 04000;
    private static final int SET_GID = 02000;
    // With --allow-other, another user's new file belongs to the mount's owner, so it must not start as a set-id
    // program.
    private static final int NEW_PERMISSIONS = 01777;
    private static final long NO_HANDLE = 0;

    private final Object lock = new Object();
    // Held during a change of view, so that no file is opened for writing meanwhile. It is taken before the other lock.
    private final Object viewChange = new Object();
    private final ViewFilesystem view;
    private final WritesFolder disk;
    private final Overlay overlay;
    private final UpperFiles files;
    private final OverlayEditor editor;
    private final CopyUp copyUp;
    private final Consumer<String> warnings;
    private final long caseProbe;
    private final Map<Long, Handle> handles = new ConcurrentHashMap<>();
    private final AtomicLong lastHandle = new AtomicLong();

    private record Handle(long id, OpenMode mode, long inView) {}

    private interface Step<T> {
        T run() throws IOException;
    }

    /** {@code warnings} is told what in the folder cannot be shown, and of failures that no request can report. */
    public WritableFilesystem(ViewFilesystem view, WritesFolder disk, Consumer<String> warnings) throws PakfsException {
        this.view = view;
        this.disk = disk;
        this.warnings = warnings;
        this.caseProbe = view.newId();
        try {
            this.overlay = new Overlay(view, disk.root(), warnings);
        } catch (IOException e) {
            throw PakfsException.unreadable(disk.root(), e);
        }
        this.files = new UpperFiles(overlay, lock);
        this.editor = new OverlayEditor(overlay, files, view, disk);
        this.copyUp = new CopyUp(view, overlay, editor, disk, lock);
    }

    /** A file that is open for writing stays the file at its path, so one that the new view replaces is copied up first. */
    @Override
    public StaleNodes show(View next, List<AccessListener> listeners) throws PakfsException {
        synchronized (viewChange) {
            for (Handle file : handles.values()) {
                if (file.mode != OpenMode.READ && !overlay.isUpper(file.id)) {
                    preserveUnlessKept(file.id, next);
                }
            }
            StaleNodes stale = view.show(next, listeners);
            Map<Long, String> upperFolders = new HashMap<>();
            synchronized (lock) {
                overlay.upperFolders()
                        .forEach(folder -> upperFolders.put(folder.id, String.join("/", overlay.names(folder))));
            }
            stale.folders().addAll(upperFolders.keySet());
            return new StaleNodes(
                    stale.nodes(),
                    stale.folders(),
                    id -> requireNonNullElseGet(
                            upperFolders.get(id), () -> stale.paths().apply(id)));
        }
    }

    private void preserveUnlessKept(long file, View next) throws PakfsException {
        try {
            if (view.isCurrent(file) && !view.isKeptBy(next, file)) {
                copyUp.preserve(file);
            }
        } catch (IOException e) {
            String problem = "a file that is open for writing would be replaced, and cannot be copied there first";
            throw PakfsException.output(
                            disk.root(),
                            problem + " ("
                                    + PakfsException.unwritable(disk.root(), e).problem() + ")",
                            "Close the file, and try again")
                    .causedBy(e);
        }
    }

    @Override
    public long lookup(long folder, byte[] name) throws IOException {
        String text = new String(name, UTF_8);

        // A folder of the view may be slow to list, and must not hold the lock meanwhile.
        long child =
                overlay.isUpper(folder) ? locked(() -> overlay.lookup(folder, text)) : overlay.lookup(folder, text);
        return child == ABSENT && text.equals(CASE_PROBE) ? caseProbe : child;
    }

    @Override
    public void missed(long folder, byte[] name, int thread) throws IOException {
        List<String> names = new ArrayList<>(locked(() -> overlay.names(folder)));
        names.add(new String(name, UTF_8));
        view.missed(String.join("/", names), thread);
    }

    @Override
    public Attributes attributes(long id) throws IOException {
        UpperNode node = overlay.upper(id);
        if (node != null) {
            return node.needsStat() ? locked(() -> overlay.attributes(node)) : node.attributes();
        } else if (id == caseProbe) {
            return new Attributes(id, Attributes.FILE, 0, Instant.EPOCH);
        }
        return overlay.isUnlinked(id) ? view.attributes(id).unlinked() : view.attributes(id);
    }

    @Override
    public long parent(long folder) throws IOException {
        return locked(() -> overlay.parent(folder));
    }

    @Override
    public void children(long folder, long from, Children into) throws IOException {
        if (overlay.isUpper(folder)) {
            change(() -> overlay.children(folder, from, into));
        } else {
            view.children(folder, from, into);
        }
    }

    /** The kernel would not know that a file which is renamed under one spelling is gone under the others. */
    @Override
    public boolean isNameCacheable(long file, byte @Nullable [] name) {
        return false;
    }

    @Override
    public byte[] target(long link) throws IOException {
        UpperNode node = overlay.upper(link);
        return node == null
                ? view.target(link)
                : locked(() -> {
                    if (node.isRemoved()) {
                        throw new ErrnoException(Errno.ESTALE);
                    }
                    return Files.readSymbolicLink(overlay.path(node)).toString().getBytes(UTF_8);
                });
    }

    @Override
    public Map<String, String> xattrs(long id) {
        return Map.of();
    }

    @Override
    public long open(long file, OpenMode mode, int thread) throws IOException {
        if (file == caseProbe) {
            throw new ErrnoException(Errno.EACCES);
        } else if (mode == OpenMode.READ) {
            return openHandle(file, mode, thread);
        }
        synchronized (viewChange) {
            return openHandle(file, mode, thread);
        }
    }

    private long openHandle(long file, OpenMode mode, int thread) throws IOException {
        boolean isUpper = locked(() -> files.retain(file));
        try {
            var opened = new Handle(file, mode, isUpper ? NO_HANDLE : view.open(file, mode, thread));
            long handle = lastHandle.incrementAndGet();
            handles.put(handle, opened);
            return handle;
        } catch (IOException | RuntimeException | Error e) {
            releaseFile(file);
            throw e;
        }
    }

    @Override
    public long nodeOf(long handle) {
        return requireNonNull(handles.get(handle)).id;
    }

    @Override
    public boolean hasOpenFiles() {
        return !handles.isEmpty();
    }

    @Override
    public boolean wantsReads(long file) {
        return view.wantsReads(file);
    }

    @Override
    public boolean isCachedByHost(long file) {
        return view.isCachedByHost(file);
    }

    @Override
    public Optional<HostFile> hostFile(long handle) {
        Handle file = requireNonNull(handles.get(handle));
        return file.inView == NO_HANDLE || overlay.isUpper(file.id) ? Optional.empty() : view.hostFile(file.inView);
    }

    @Override
    public int read(long handle, long position, ByteBuffer into, int thread) throws IOException {
        Handle file = requireNonNull(handles.get(handle));
        UpperNode node = overlay.upper(file.id);
        return node == null
                ? view.read(file.inView, position, into, thread)
                : explained(() -> node.read(position, into));
    }

    @Override
    public void release(long handle) {
        Handle file = handles.remove(handle);
        if (file != null) {
            view.release(file.inView);
            releaseFile(file.id);
        }
    }

    private void releaseFile(long id) {
        try {
            change(() -> {
                UpperNode node = overlay.registered(id);
                files.release(id);
                if (node != null) {
                    editor.dropUnchangedCopy(node);
                }
            });
        } catch (IOException e) {
            warnings.accept(PakfsException.unwritable(disk.root(), e).getMessage());
        }
    }

    @Override
    public boolean isCurrent(long id) {
        return overlay.isUpper(id) || view.isCurrent(id);
    }

    @Override
    public Totals totals() {
        synchronized (lock) {
            files.freeSpace();
        }
        return disk.addSpace(view.totals());
    }

    /** The kernel no longer knows the node. */
    public void forget(long id) {
        synchronized (lock) {
            files.forget(id);
        }
    }

    public long makeFile(long folder, byte[] name, int permissions) throws IOException {
        int mode = Attributes.FILE | (permissions & NEW_PERMISSIONS);
        return create(folder, name, mode, path -> HostAttributes.setMode(Files.createFile(path), mode));
    }

    /** Of all that {@code mknod} can make, only a plain file. */
    public long makeNode(long folder, byte[] name, int mode) throws IOException {
        if ((mode & Attributes.TYPE) != Attributes.FILE) {
            throw new ErrnoException(Errno.EPERM);
        }
        return makeFile(folder, name, mode);
    }

    /** As on a disk, a folder inherits the set-group-id bit. */
    public long makeFolder(long folder, byte[] name, int permissions) throws IOException {
        int mode = Attributes.FOLDER
                | (permissions & NEW_PERMISSIONS)
                | (attributes(folder).mode() & SET_GID);
        return create(folder, name, mode, path -> disk.setFolderMode(Files.createDirectory(path), mode));
    }

    public long makeLink(long folder, byte[] name, byte[] target) throws IOException {
        String text = text(target);
        return create(folder, name, Attributes.LINK | 0777, path -> HostAttributes.createLink(path, text));
    }

    /** Gives the id of what it removed, to be forgotten. */
    public long remove(long folder, byte[] name, boolean isFolder) throws IOException {
        return locked(() -> editor.remove(folder, text(name), isFolder));
    }

    /**
     * Gives the id of what it replaced, to be forgotten, or {@link #ABSENT}.
     *
     * @param beforeChange runs once all is copied up, and may still call the rename off by throwing
     */
    public long rename(long folder, byte[] name, long newFolder, byte[] newName, IoAction beforeChange)
            throws IOException {
        long id = locked(() -> overlay.existing(folder, text(name)));
        change(() -> editor.checkMove(id, newFolder, text(newName)));
        UpperNode node = explained(() -> copyUp.withAllBelow(id));
        beforeChange.run();
        return locked(() -> editor.move(node, newFolder, text(newName)));
    }

    /**
     * Copies up to {@code length} bytes of a file up, as the change that must follow would. That may wait for a server.
     *
     * @param beforeChange runs after that wait, perhaps twice, and may still call the change off by throwing
     */
    public void prepareChange(long file, long length, IoAction beforeChange) throws IOException {
        explained(() -> copyUp.upTo(file, length, beforeChange));
        beforeChange.run();
    }

    /** Takes the set-id bits from a file, as a write by a caller with no privilege must. */
    public void dropSetIdBits(long file) throws IOException {
        UpperNode node = overlay.upper(file);
        int mode = node == null || node.attributes().isFolder()
                ? 0
                : node.attributes().mode();
        // Without the group's execute bit, the set-group-id bit grants nothing.
        int granting = mode & (SET_UID | ((mode & 010) == 0 ? 0 : SET_GID));
        if (granting != 0) {
            setPermissions(file, mode & ~granting);
        }
    }

    public int write(long handle, long position, ByteBuffer data) throws IOException {
        return explained(() -> copyUp.whole(nodeOf(handle)).write(position, data));
    }

    /** Of the modes of {@code fallocate}, only the plain one. */
    public void allocate(long handle, int mode, long end) throws IOException {
        if (mode != 0) {
            throw new ErrnoException(Errno.EOPNOTSUPP);
        }
        unlocked(() -> copyUp.whole(nodeOf(handle)).allocate(end));
    }

    public void truncate(long file, long size) throws IOException {
        change(() -> files.retain(file));
        try {
            unlocked(() -> copyUp.upTo(file, size, () -> {}).truncate(size));
            // The host leaves the time alone if the size is the same, as it is after a copy of just that length.
            setModified(file, Instant.now());
        } finally {
            releaseFile(file);
        }
    }

    /** Launchers set the mode that their program already has at each start, which must not copy it. */
    public void setPermissions(long id, int permissions) throws IOException {
        Attributes before = attributes(id);
        int mode = (before.mode() & Attributes.TYPE) | (permissions & Attributes.PERMISSIONS);
        if (mode == before.mode() || before.isLink()) {
            return;
        }
        UpperNode node = explained(() -> copyUp.whole(id));
        change(() -> {
            if (!node.isRemoved() && before.isFolder()) {
                disk.setFolderMode(overlay.path(node), mode);
            } else if (!node.isRemoved()) {
                HostAttributes.setMode(overlay.path(node), mode);
            }
            node.setMode(mode);
        });
    }

    public void setModified(long id, Instant time) throws IOException {
        UpperNode node = explained(() -> copyUp.whole(id));
        change(() -> {
            if (!node.isRemoved()) {
                HostAttributes.setModified(overlay.path(node), node.attributes().mode(), time);
            }
            node.setModified(time);
        });
    }

    /** Makes an open file or a folder durable, with the folders that lead to it, which a copy-up may have made unseen. */
    public void sync(long id) throws IOException {
        UpperNode node = overlay.upper(id);
        if (node == null) {
            return;
        }
        boolean isFolder = node.attributes().isFolder();
        if (!isFolder) {
            unlocked(node::sync);
        }
        if (!node.isRemoved() && (isFolder || !node.hasDurableName)) {
            change(() -> {
                for (UpperNode folder = isFolder ? node : node.parent(); folder != null; folder = folder.parent()) {
                    HostAttributes.syncFolder(overlay.path(folder));
                }
                node.hasDurableName = true;
            });
        }
    }

    private long create(long folder, byte[] name, int mode, OverlayEditor.Creator creator) throws IOException {
        return locked(() -> editor.create(folder, text(name), mode, creator)).id;
    }

    private void change(IoAction action) throws IOException {
        synchronized (lock) {
            unlocked(action);
        }
    }

    private <T> T locked(Step<T> step) throws IOException {
        synchronized (lock) {
            return explained(step);
        }
    }

    private void unlocked(IoAction action) throws IOException {
        explained(() -> {
            action.run();
            return action;
        });
    }

    /** Turns a failure of the host into an error number. */
    private <T> T explained(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (IOException e) {
            throw disk.explain(e);
        }
    }

    /** A name that is not UTF-8 could not be written to the disk as it is. */
    private static String text(byte[] name) throws ErrnoException {
        String text = new String(name, UTF_8);
        if (!Arrays.equals(text.getBytes(UTF_8), name)) {
            throw new ErrnoException(Errno.EILSEQ);
        }
        return text;
    }
}
