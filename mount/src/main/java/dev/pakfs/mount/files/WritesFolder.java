package dev.pakfs.mount.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.pakfs.vfs.io.PakfsException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The host folder that holds what was written, each file under its own path. Our marks in it carry the format's
 * version in their names. One beside a name hides that name in the view below, and with it all below that.
 */
public final class WritesFolder implements Closeable {
    private static final String RESERVED = ".pakfs-";
    private static final String VERSION = RESERVED + "1-";
    private static final String DELETED = VERSION + "deleted.";
    private static final String DRAFT = VERSION + "draft.";
    private static final String LOCK = VERSION + "lock";
    private static final int OWNER_READS_AND_WRITES = 0600;

    private final Path root;
    private final boolean temporary;
    private final FileChannel lock;
    private final AtomicLong lastDraft = new AtomicLong();

    /** Takes what a folder holds. */
    interface Visitor {
        void hidden(String name);

        /** The node in the attributes means nothing. */
        void found(String name, Attributes attributes) throws IOException;
    }

    /** A temporary one is deleted when it is closed. */
    public WritesFolder(Path root, boolean temporary) throws PakfsException {
        this.root = root;
        this.temporary = temporary;
        try {
            Files.createDirectories(root);
            lock = FileChannel.open(root.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            // Its last user may have deleted the file between our opening and our locking it.
            if (lock.tryLock() == null || !Files.exists(root.resolve(LOCK))) {
                lock.close();
                throw new PakfsException(
                        PakfsException.Kind.OUTPUT, root, "another mount writes to it", "Give each its own --writes");
            }
            for (Path left : temporary ? sortedChildren(root) : List.<Path>of()) {
                if (!left.endsWith(LOCK)) {
                    delete(left);
                }
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(root, e);
        }
    }

    public Path root() {
        return root;
    }

    static void checkName(String name) throws ErrnoException {
        if (name.startsWith(RESERVED)) {
            throw new ErrnoException(Errno.EINVAL);
        }
    }

    void visit(Path folder, Visitor visitor) throws IOException {
        for (Path child : sortedChildren(folder)) {
            String name = String.valueOf(child.getFileName());
            BasicFileAttributes is = Files.readAttributes(child, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (name.startsWith(DELETED)) {
                visitor.hidden(name.substring(DELETED.length()));
            } else if (name.startsWith(DRAFT)) {
                Files.delete(child);
            } else if (name.matches("\\" + RESERVED + "\\d+-.*") && !name.startsWith(VERSION)) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        root,
                        "a newer pakfs wrote it",
                        "Use that one, or another folder");
            } else if (!name.startsWith(RESERVED) && !is.isOther()) {
                int type =
                        is.isDirectory() ? Attributes.FOLDER : is.isSymbolicLink() ? Attributes.LINK : Attributes.FILE;
                long size = is.isDirectory() ? Attributes.BLOCK_SIZE : is.size();
                visitor.found(
                        name,
                        new Attributes(
                                0,
                                type | mode(child),
                                size,
                                is.lastModifiedTime().toMillis()));
            }
        }
    }

    /** A free name for a file that is to appear whole. */
    Path draft() {
        return root.resolve(DRAFT + lastDraft.incrementAndGet());
    }

    static void addWhiteout(Path path) throws IOException {
        Files.write(path.resolveSibling(DELETED + path.getFileName()), new byte[0]);
    }

    /** Deletes the marks in a folder, which holds nothing else. */
    static void clear(Path folder) throws IOException {
        for (Path mark : sortedChildren(folder)) {
            if (String.valueOf(mark.getFileName()).startsWith(RESERVED)) {
                Files.delete(mark);
            }
        }
    }

    /** The kernel has checked the caller's rights, and one channel serves all callers whatever the mode says. */
    static FileChannel open(Path file, int mode) throws IOException {
        boolean forbids = (mode & OWNER_READS_AND_WRITES) != OWNER_READS_AND_WRITES;
        if (forbids) {
            setMode(file, mode | OWNER_READS_AND_WRITES);
        }
        try {
            return FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE, NOFOLLOW_LINKS);
        } finally {
            if (forbids) {
                setMode(file, mode);
            }
        }
    }

    /** A folder stays open to us whatever its mode. */
    static void setMode(Path path, int mode) throws IOException {
        int bits = (mode & Attributes.TYPE) == Attributes.FOLDER ? mode | 0700 : mode;
        if (hasModes(path)) {
            Files.setAttribute(path, "unix:mode", bits & Attributes.PERMISSIONS);
        }
    }

    private static int mode(Path path) throws IOException {
        return hasModes(path)
                ? (int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & Attributes.PERMISSIONS
                : 0755;
    }

    private static boolean hasModes(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("unix");
    }

    long freeBytes() {
        return root.toFile().getUsableSpace();
    }

    /** The JDK keeps the error number to itself, so it is told from the words, or from the state of the disk. */
    IOException explain(IOException failure) {
        if (failure instanceof ErrnoException || failure instanceof PakfsException) {
            return failure;
        } else if (failure instanceof AccessDeniedException) {
            return new ErrnoException(Errno.EACCES);
        }
        String words =
                String.valueOf(failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
        if (words.contains("quota")) {
            return new ErrnoException(Errno.EDQUOT);
        } else if (words.contains("name too long")) {
            return new ErrnoException(Errno.ENAMETOOLONG);
        } else if (words.contains("too large")) {
            return new ErrnoException(Errno.EFBIG);
        }
        return words.contains("No space") || (Files.exists(root) && freeBytes() < 1 << 20)
                ? new ErrnoException(Errno.ENOSPC)
                : PakfsException.unwritable(root, failure);
    }

    /** Deletes a folder and all in it, following no link. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : sortedChildren(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    private static List<Path> sortedChildren(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    @Override
    public void close() {
        try (lock) {
            delete(temporary ? root : root.resolve(LOCK));
        } catch (IOException e) {
            // What is left behind does no harm.
        }
    }
}
