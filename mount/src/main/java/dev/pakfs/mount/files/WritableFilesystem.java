package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.View;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A view with a writable layer over it. A file of the view is copied when it is first changed, and keeps its id, so
 * that the kernel's locks and cache and all that have it open see one file. The copying holds no lock.
 */
public final class WritableFilesystem implements Filesystem {
    /** Wine takes a folder that has this to ignore case, and then does not search it after each miss. */
    private static final String CASE_PROBE = ".ciopfs";

    private static final int COPY_BYTES = 1 << 18;
    private static final long NO_HANDLE = 0;

    private final ViewFilesystem view;
    private final WritesFolder disk;
    private final Overlay overlay;
    private final long caseProbe;
    private final Map<Long, Handle> handles = new ConcurrentHashMap<>();
    private final AtomicLong lastHandle = new AtomicLong();

    private record Handle(long id, long inView) {}

    private interface Change {
        void make() throws IOException;
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    public WritableFilesystem(ViewFilesystem view, WritesFolder disk) throws PakfsException {
        this.view = view;
        this.disk = disk;
        this.caseProbe = view.newId();
        try {
            this.overlay = new Overlay(view, disk);
        } catch (IOException e) {
            throw PakfsException.unreadable(disk.root(), e);
        }
    }

    @Override
    public StaleNodes show(View next, List<AccessListener> listeners) throws PakfsException {
        StaleNodes stale = view.show(next, listeners);
        Set<Long> folders = new HashSet<>(stale.folders());
        folders.addAll(overlay.upperFolders());
        return new StaleNodes(stale.nodes(), folders, stale.paths());
    }

    @Override
    public long lookup(long folder, byte[] name) throws IOException {
        String text = new String(name, UTF_8);
        return text.equals(CASE_PROBE) ? caseProbe : overlay.lookup(folder, text);
    }

    @Override
    public void missed(long folder, byte[] name, int thread) throws IOException {
        List<String> names = new ArrayList<>(overlay.names(folder));
        names.add(new String(name, UTF_8));
        view.missed(String.join("/", names), thread);
    }

    @Override
    public Attributes attributes(long id) throws IOException {
        return id == caseProbe ? new Attributes(id, Attributes.FILE, 0, 0) : overlay.attributes(id);
    }

    @Override
    public long parent(long folder) throws IOException {
        return overlay.parent(folder);
    }

    @Override
    public void children(long folder, long from, Children into) throws IOException {
        overlay.children(folder, from, into);
    }

    /** The kernel would not know that a file which is renamed under one spelling is gone under the others. */
    @Override
    public boolean isNameCacheable(long file, byte @Nullable [] name) {
        return false;
    }

    @Override
    public byte[] target(long link) throws IOException {
        UpperNode node = overlay.upper(link);
        if (node == null) {
            return view.target(link);
        }
        var target = new StringBuilder();
        onDisk(node, path -> target.append(Files.readSymbolicLink(path)));
        if (target.isEmpty()) {
            throw new ErrnoException(Errno.ESTALE);
        }
        return target.toString().getBytes(UTF_8);
    }

    @Override
    public Map<String, String> xattrs(long id) {
        return Map.of();
    }

    @Override
    public long open(long file, boolean forReading, int thread) throws IOException {
        if (file == caseProbe) {
            throw new ErrnoException(Errno.EACCES);
        }
        boolean isUpper = explained(() -> overlay.retain(file));
        try {
            var opened = new Handle(file, isUpper ? NO_HANDLE : view.open(file, forReading, thread));
            long handle = lastHandle.incrementAndGet();
            handles.put(handle, opened);
            return handle;
        } catch (IOException | RuntimeException e) {
            overlay.release(file);
            throw e;
        }
    }

    @Override
    public boolean wantsReads(long file) {
        return view.wantsReads(file);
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
            overlay.release(file.id);
        }
    }

    @Override
    public boolean isCurrent(long id) {
        return overlay.isUpper(id) || view.isCurrent(id);
    }

    @Override
    public Totals totals() {
        Totals shown = view.totals();
        return new Totals(shown.files(), shown.bytes(), disk.freeBytes());
    }

    /** The kernel has let go of the node. */
    public void forget(long id) {
        overlay.forget(id);
    }

    public long makeFile(long folder, byte[] name, int permissions) throws IOException {
        int mode = Attributes.FILE | (permissions & Attributes.PERMISSIONS);
        return create(folder, name, mode, 0, path -> WritesFolder.setMode(Files.createFile(path), mode));
    }

    public long makeFolder(long folder, byte[] name, int permissions) throws IOException {
        int mode = Attributes.FOLDER | (permissions & Attributes.PERMISSIONS);
        return create(
                folder,
                name,
                mode,
                Attributes.BLOCK_SIZE,
                path -> WritesFolder.setMode(Files.createDirectory(path), mode));
    }

    public long makeLink(long folder, byte[] name, byte[] target) throws IOException {
        Path to = Path.of(text(target));
        int size = to.toString().getBytes(UTF_8).length;
        return create(
                folder,
                name,
                Attributes.LINK | Attributes.PERMISSIONS,
                size,
                path -> Files.createSymbolicLink(path, to));
    }

    /** Gives the id of what it removed, to be forgotten. */
    public long remove(long folder, byte[] name, boolean isFolder) throws IOException {
        return explained(() -> overlay.remove(folder, text(name), isFolder));
    }

    /** Gives the id of what it replaced, to be forgotten, or {@link #ABSENT}. */
    public long rename(long folder, byte[] name, long newFolder, byte[] newName) throws IOException {
        return explained(() -> overlay.move(copyUpAll(overlay.existing(folder, text(name))), newFolder, text(newName)));
    }

    public int write(long handle, long position, ByteBuffer data) throws IOException {
        long id = requireNonNull(handles.get(handle)).id;
        return explained(() -> copyUp(id, Long.MAX_VALUE).write(position, data));
    }

    /** Of the modes of {@code fallocate}, only the plain one. */
    public void allocate(long handle, int mode, long end) throws IOException {
        if (mode != 0) {
            throw new ErrnoException(Errno.EOPNOTSUPP);
        }
        long id = requireNonNull(handles.get(handle)).id;
        change(() -> copyUp(id, Long.MAX_VALUE).allocate(end));
    }

    public void truncate(long file, long size) throws IOException {
        change(() -> {
            overlay.retain(file);
            try {
                copyUp(file, size).truncate(size);
            } finally {
                overlay.release(file);
            }
        });
    }

    /** Launchers set the mode that their program already has at each start, which must not copy it. */
    public void setPermissions(long id, int permissions) throws IOException {
        int before = attributes(id).mode();
        int mode = (before & Attributes.TYPE) | (permissions & Attributes.PERMISSIONS);
        if (mode != before && !attributes(id).isLink()) {
            UpperNode node = explained(() -> copyUp(id, Long.MAX_VALUE));
            onDisk(node, path -> WritesFolder.setMode(path, mode));
            node.setMode(mode);
        }
    }

    /** The time is in milliseconds since 1970. */
    public void setModified(long id, long time) throws IOException {
        UpperNode node = explained(() -> copyUp(id, Long.MAX_VALUE));
        if (!node.attributes().isLink()) {
            onDisk(node, path -> path.toFile().setLastModified(Math.max(0, time)));
        }
        node.setModified(time);
    }

    /** Of an open file, or a folder. */
    public void sync(long id) throws IOException {
        UpperNode node = overlay.upper(id);
        if (node != null && node.attributes().isFolder()) {
            onDisk(node, path -> {
                try (FileChannel folder = FileChannel.open(path)) {
                    folder.force(true);
                }
            });
        } else if (node != null) {
            change(node::sync);
        }
    }

    private long create(long folder, byte[] name, int mode, long size, Overlay.PathAction maker) throws IOException {
        return explained(() -> overlay.create(folder, text(name), mode, size, maker)).id;
    }

    private UpperNode copyUpAll(long id) throws IOException {
        UpperNode node = copyUp(id, Long.MAX_VALUE);
        List<Long> children = new ArrayList<>();
        if (node.attributes().isFolder()) {
            overlay.children(id, 0, (name, child) -> children.add(child.node()));
        }
        for (long child : children) {
            copyUpAll(child);
        }
        return node;
    }

    /** The node as an upper one. If it is the view's, up to {@code length} bytes of it are copied. */
    private UpperNode copyUp(long id, long length) throws IOException {
        UpperNode node = overlay.upper(id);
        if (node != null) {
            return node;
        }
        Attributes shipped = view.attributes(id);
        if (shipped.isFolder()) {
            return overlay.upperFolder(id);
        }
        var copied = new Attributes(id, shipped.mode(), Math.min(shipped.size(), length), shipped.modified());
        Path draft = disk.draft();
        try {
            if (copied.isLink()) {
                Files.createSymbolicLink(draft, Path.of(text(view.target(id))));
            } else {
                copy(copied, draft);
            }
            return overlay.adopt(copied, draft);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void copy(Attributes file, Path draft) throws IOException {
        try (OpenFile from = view.openUnlogged(file.node());
                FileChannel to = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            ByteBuffer piece = ByteBuffer.allocate((int) Math.min(file.size(), COPY_BYTES));
            for (long at = 0; at < file.size(); at += piece.limit()) {
                from.read(at, piece.clear().limit((int) Math.min(piece.capacity(), file.size() - at)), 0);
                for (piece.flip(); piece.hasRemaining(); ) {
                    to.write(piece);
                }
            }
            to.force(false);
        }
        Files.setLastModifiedTime(draft, FileTime.fromMillis(file.modified()));
        WritesFolder.setMode(draft, file.mode());
    }

    private void onDisk(UpperNode node, Overlay.PathAction action) throws IOException {
        change(() -> overlay.onDisk(node, action));
    }

    private void change(Change change) throws IOException {
        explained(() -> {
            change.make();
            return true;
        });
    }

    private <T> T explained(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (IOException e) {
            throw disk.explain(e);
        }
    }

    /** A name that is not UTF-8 could not be written to the disk as it is. */
    private static String text(byte[] name) throws IOException {
        String text = new String(name, UTF_8);
        if (!Arrays.equals(text.getBytes(UTF_8), name)) {
            throw new ErrnoException(Errno.EILSEQ);
        }
        return text;
    }
}
