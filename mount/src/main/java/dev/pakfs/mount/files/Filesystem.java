package dev.pakfs.mount.files;

import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.View;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a mount shows, in the terms that both back ends share. Node ids are also the inode numbers, and none is ever
 * used for a second file. Names are UTF-8 bytes, so the locale plays no part. Any thread may call anything.
 */
public interface Filesystem {
    long ROOT = 1;
    long ABSENT = 0;

    /** The sums that {@code statfs} shows. */
    record Totals(long files, long bytes, long freeBytes) {
        /** At least one, so that {@code df} lists an empty mount too. */
        public long blocks() {
            return Math.max(1, (bytes + Attributes.BLOCK_SIZE - 1) / Attributes.BLOCK_SIZE) + freeBlocks();
        }

        public long freeBlocks() {
            return freeBytes / Attributes.BLOCK_SIZE;
        }
    }

    /** Takes a folder's children, and says whether it has room for more. */
    interface Children {

        boolean add(byte[] name, Attributes attributes, long position) throws IOException;
    }

    /** The child with this name in any letter case, or {@link #ABSENT}. */
    long lookup(long folder, byte[] name) throws IOException;

    /** Gives a node's attributes. */
    interface Stat {
        Attributes of(long id) throws IOException;
    }

    /** Answers a client's own lookup: the attributes of the child, or {@code ENOENT}. */
    default Attributes lookupForCaller(long folder, byte[] name, int thread, Stat stat) throws IOException {
        while (true) {
            long child = lookup(folder, name);
            if (child == ABSENT) {
                missed(folder, name, thread);
                throw new ErrnoException(Errno.ENOENT);
            }
            try {
                return stat.of(child);
            } catch (ErrnoException e) {
                // It may have been replaced between the two steps.
                if (lookup(folder, name) == child) {
                    throw e;
                }
            }
        }
    }

    /** To be called when a client's own lookup has found nothing. */
    default void missed(long folder, byte[] name, int thread) throws IOException {}

    Attributes attributes(long id) throws IOException;

    long parent(long folder) throws IOException;

    /**
     * Lists the folder's children whose position is at least {@code from}, in that order, and generates no file. A name keeps
     * its position while the folder changes, even if its file is replaced, so a listing in several parts shows it once.
     */
    void children(long folder, long from, Children into) throws IOException;

    /** The children after "." and "..". Each row is given the offset at which the listing goes on. */
    default void list(long folder, long offset, Children into) throws IOException {
        if ((offset >= 1 || into.add(new byte[] {'.'}, attributes(folder), 1))
                && (offset >= 2 || into.add(new byte[] {'.', '.'}, attributes(parent(folder)), 2))) {
            children(folder, offset, (name, child, position) -> into.add(name, child, position + 1));
        }
    }

    /** Whether the kernel may cache this name for this file. A null name stands for the file's own spelling. */
    boolean isNameCacheable(long file, byte @Nullable [] name);

    byte[] target(long link) throws IOException;

    /** The extended attributes. */
    Map<String, String> xattrs(long id) throws IOException;

    /** Opens a file, and returns a handle that must be released. */
    long open(long file, OpenMode mode, int thread) throws IOException;

    long nodeOf(long handle);

    /** Whether some handle has not been released. */
    boolean hasOpenFiles();

    /** Whether every read of the file must reach this filesystem, and none be served from the page cache. */
    boolean wantsReads(long file);

    /** Whether the page cache has the file's bytes under another name, and need not keep them twice. */
    boolean isCachedByHost(long file);

    /** The local file of a source that an open file shows whole and unchanged, if there is one that can be opened. */
    Optional<HostFile> hostFile(long handle);

    /** The kernel takes a short read for the end of the file, so this fills the whole range up to there or fails. */
    int read(long handle, long position, ByteBuffer into, int thread) throws IOException;

    void release(long handle);

    Totals totals();

    /** False for a node that a later view has replaced, even while it is open. */
    boolean isCurrent(long id);

    /** Shows another view from now on, and closes the last one once its open files are closed. A failure changes nothing. */
    StaleNodes show(View view, List<AccessListener> listeners) throws PakfsException;
}
