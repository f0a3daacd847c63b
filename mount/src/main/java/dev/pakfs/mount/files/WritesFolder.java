package dev.pakfs.mount.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.PakfsException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The host folder of a writable layer, locked for one mount. It holds each file under its own path, and {@link Marks}. */
public final class WritesFolder implements Closeable {
    private static final int OWNER_ALL = 0700;
    private static final long NEARLY_FULL_BYTES = 1 << 20;

    private final Path root;
    private final boolean temporary;
    private @Nullable FileChannel lock;
    private long lastDraft;

    /** A temporary folder is emptied now, and deleted when it is closed. */
    public WritesFolder(Path root, boolean temporary) throws PakfsException {
        this.root = root;
        this.temporary = temporary;
        try {
            HostAttributes.keepingTime(Files.createDirectories(root), this::lock);
        } catch (IOException e) {
            throw PakfsException.unwritable(root, e);
        }
    }

    private void lock() throws IOException {
        Path file = root.resolve(Marks.LOCK);
        if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            throw PakfsException.output(file, "it is not a plain file, so it cannot be the lock", "Remove it");
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        // The folder's last user may have deleted the file between our opening and our locking it.
        if (channel.tryLock() == null || !Files.exists(file)) {
            channel.close();
            throw PakfsException.output(root, "another mount writes to it", "Give each its own --writes");
        }
        lock = channel;
        for (Path left : sortedChildren(root)) {
            if (temporary
                    ? !left.equals(file)
                    : String.valueOf(left.getFileName()).startsWith(Marks.DRAFT)) {
                delete(left);
            }
        }
    }

    public Path root() {
        return root;
    }

    /** A free name for a file that is to appear whole. */
    synchronized Path newDraft() {
        return root.resolve(Marks.DRAFT + ++lastDraft);
    }

    /**
     * On the host a folder stays open to its owner, and the root keeps the mode that the user gave it. Where that differs
     * from the mode that the mount shows, a mark holds the latter.
     */
    void setFolderMode(Path folder, int mode) throws IOException {
        boolean needsMark = folder.equals(root) || (mode & OWNER_ALL) != OWNER_ALL;
        if (!folder.equals(root)) {
            HostAttributes.setMode(folder, mode | OWNER_ALL);
        }
        HostAttributes.keepingTime(
                folder,
                () -> Marks.setMode(
                        folder, needsMark ? OptionalInt.of(mode & Attributes.PERMISSIONS) : OptionalInt.empty()));
    }

    /** Adds the host's used and free space to the view's totals, so that {@code df} follows what is written. */
    Filesystem.Totals addSpace(Filesystem.Totals view) {
        File host = root.toFile();
        return new Filesystem.Totals(
                view.files(), view.bytes() + host.getTotalSpace() - host.getFreeSpace(), host.getUsableSpace());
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
        return words.contains("No space")
                        || (Files.exists(root) && root.toFile().getUsableSpace() < NEARLY_FULL_BYTES)
                ? new ErrnoException(Errno.ENOSPC)
                : PakfsException.unwritable(root, failure);
    }

    /** Deletes a file, or a folder and all in it, following no link. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : sortedChildren(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    static List<Path> sortedChildren(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    @Override
    public void close() {
        try {
            try {
                if (temporary) {
                    delete(root);
                } else {
                    HostAttributes.keepingTime(root, () -> delete(root.resolve(Marks.LOCK)));
                }
            } finally {
                requireNonNull(lock).close();
            }
        } catch (IOException e) {
            // What is left behind does no harm.
        }
    }
}
