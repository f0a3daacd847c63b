package dev.pakfs.vfs.io;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A local file as storage. Builds get overwritten while mounted, so it is read and never mapped, and every read ends
 * with a check that the file is still the one that was opened. When descriptors run short the file is closed between
 * reads, and must then be found unchanged under its path.
 */
public final class HostFile implements Storage {
    // The JDK reads into a heap buffer through a direct one of the same size, which it then keeps.
    private static final int MAX_HEAP_READ = 1 << 18;
    private static final File DESCRIPTORS = new File("/proc/self/fd");

    private final String name;
    private final File file;
    private final BasicFileAttributes opened;
    private final long modified;
    private volatile FileChannel channel;
    private volatile boolean overwritten;
    private @Nullable Path descriptor;
    private volatile boolean wasRead;
    // While suspended: the ctime, which tells this file from a later one that has its inode number, size and mtime.
    private @Nullable Object changedAt;
    private boolean closed;

    private HostFile(String name, Path path, FileChannel channel, BasicFileAttributes opened) {
        this.name = name;
        this.file = path.toFile();
        this.channel = channel;
        this.opened = opened;
        this.modified = opened.lastModifiedTime().toMillis();
    }

    public static HostFile open(Path path, String name) throws PakfsException {
        try {
            Path real = path.toRealPath();
            BasicFileAttributes attributes = Files.readAttributes(real, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new IOException("not a regular file");
            }
            var file = new HostFile(name, real, FileChannel.open(real), attributes);
            DescriptorBudget.PROCESS.opened(file);
            return file;
        } catch (IOException e) {
            throw PakfsException.unreadable(name, e);
        }
    }

    public static PakfsException changed(String name) {
        return new PakfsException(
                PakfsException.Kind.DAMAGED, name, "the file changed after it was opened", "Mount or open it again");
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        int limit = into.limit();
        // All readers share this field, so it is written only when it changes.
        if (!wasRead) {
            wasRead = true;
        }
        if (position < 0 || position > size() - into.remaining()) {
            throw PakfsException.damaged(
                    name, "cut short: it has " + size() + " bytes, but data lies at byte " + position + " and on");
        }
        try {
            for (long at = position; into.position() < limit; ) {
                if (!into.isDirect()) {
                    into.limit(into.position() + Math.min(limit - into.position(), MAX_HEAP_READ));
                }
                int count = readSome(at, into);
                if (count < 0) {
                    throw changed(name);
                }
                at += count;
            }
            // A write updates the mtime before the data, so an unchanged mtime after a read proves unchanged data.
            if (overwritten || (file.lastModified() != modified && !isUnlinkedButUnchanged())) {
                overwritten = true;
                throw changed(name);
            }
        } catch (IOException e) {
            throw PakfsException.unreadable(name, e);
        } finally {
            into.limit(limit);
        }
    }

    /** An interrupt closes a channel for all its threads. A read is short, so it goes on, and the interrupt is kept. */
    private int readSome(long position, ByteBuffer into) throws IOException {
        int start = into.position();
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return channel.read(into.position(start), position);
                } catch (ClosedChannelException e) {
                    if (reopen(e)) {
                        DescriptorBudget.PROCESS.opened(this);
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** False if another thread has done it already. */
    private synchronized boolean reopen(ClosedChannelException cause) throws IOException {
        if (closed) {
            throw cause;
        } else if (channel.isOpen()) {
            return false;
        } else if (!isUnchangedAtItsPath()) {
            throw changed(name);
        }
        FileChannel fresh = FileChannel.open(file.toPath());
        // Checked again, as the path may have been given to another file in between.
        if (!isUnchangedAtItsPath()) {
            fresh.close();
            throw changed(name);
        }
        channel = fresh;
        changedAt = null;
        return true;
    }

    private boolean isUnchangedAtItsPath() throws IOException {
        return isUnchangedAt(path()) && (changedAt == null || changedAt.equals(changeTime()));
    }

    /** Whether the path leads to this very file, with the size and time that it was opened with. */
    public boolean isUnchangedAt(Path path) {
        BasicFileAttributes now = statIfSameFile(path);
        return now != null && now.size() == size() && now.lastModifiedTime().equals(opened.lastModifiedTime());
    }

    /** Where it was when it was opened. */
    public Path path() {
        return file.toPath();
    }

    @Override
    public Optional<HostFile> hostFile() {
        return Optional.of(this);
    }

    private Object changeTime() throws IOException {
        boolean unix = FileSystems.getDefault().supportedFileAttributeViews().contains("unix");
        return Files.getAttribute(file.toPath(), unix ? "unix:ctime" : "creationTime");
    }

    /** Gives the descriptor up until the next read, unless the file could not be opened again because it has lost its path. */
    synchronized void suspend() {
        try {
            if (channel.isOpen() && statIfSameFile(file.toPath()) != null) {
                changedAt = changeTime();
                channel.close();
            }
        } catch (IOException e) {
            // The file has lost its path just now, and stays open.
        }
    }

    /** Whether it was read since the last call. */
    boolean takeWasRead() {
        boolean read = wasRead;
        wasRead = false;
        return read;
    }

    /**
     * A file that was deleted or renamed over keeps its old bytes for us, unless it was written to as well. Only
     * Linux can tell its mtime then, through our descriptor; elsewhere it counts as changed.
     */
    private synchronized boolean isUnlinkedButUnchanged() {
        BasicFileAttributes now = descriptor == null ? null : statIfSameFile(descriptor);
        String[] all = now == null ? DESCRIPTORS.list() : null;
        for (int i = 0; all != null && i < all.length && now == null; i++) {
            descriptor = new File(DESCRIPTORS, all[i]).toPath();
            now = statIfSameFile(descriptor);
        }
        return now != null && now.lastModifiedTime().toMillis() == modified;
    }

    /** The attributes of the file that was opened, if the path leads to it, and otherwise null. */
    private @Nullable BasicFileAttributes statIfSameFile(Path path) {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return Objects.equals(now.fileKey(), opened.fileKey()) ? now : null;
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public long size() {
        return opened.size();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long modified() {
        return modified;
    }

    @Override
    public synchronized void close() {
        closed = true;
        DescriptorBudget.PROCESS.closed(this);
        try {
            channel.close();
        } catch (IOException e) {
            // Nothing was written, so nothing is lost.
        }
    }
}
