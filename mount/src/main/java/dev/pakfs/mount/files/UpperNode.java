package dev.pakfs.mount.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A file, link or folder of the writable layer, which overlayfs calls the upper layer. Its place among the names is
 * guarded by the lock of {@link WritableFilesystem}. Its data and attributes are not, so reads never wait for a change.
 */
final class UpperNode {
    private static final int ZEROS_BYTES = 1 << 18;

    final long id;
    final NameMap<UpperNode> children = new NameMap<>();
    final NavigableMap<Long, UpperNode> childrenByPosition = new TreeMap<>();
    /** The names in this folder that the view below no longer supplies. */
    final NameMap<String> whiteouts = new NameMap<>();

    /** Whether it was copied only because a change of layers replaced it while it was open for writing. */
    volatile boolean isUnchangedCopy;

    /** Whether the folders that lead to it have been synced. */
    volatile boolean hasDurableName;

    private String name = "";
    private long position;
    private volatile @Nullable UpperNode parent;
    private Attributes attributes;
    private volatile boolean needsStat = true;
    private volatile @Nullable FileChannel channel;

    UpperNode(Attributes attributes) {
        this.id = attributes.node();
        this.attributes = attributes;
    }

    /** Its place in the listing of its folder. */
    long position() {
        return position;
    }

    String name() {
        return name;
    }

    /** Null for the root, and for a node that has been removed. */
    @Nullable
    UpperNode parent() {
        return parent;
    }

    boolean isRemoved() {
        return parent == null && id != Filesystem.ROOT;
    }

    /** Gives it a name in a folder, in place of the one that it had. */
    void attach(UpperNode folder, String newName, long newPosition) {
        leaveFolder();
        position = newPosition;
        name = newName;
        parent = folder;
        folder.children.put(newName, this);
        folder.childrenByPosition.put(position, this);
    }

    void detach() {
        leaveFolder();
        parent = null;
    }

    private void leaveFolder() {
        UpperNode folder = parent;
        if (folder != null) {
            folder.children.remove(name);
            folder.childrenByPosition.remove(position);
        }
    }

    /** As last known. The size and time are the host's only after {@link #refresh}. */
    synchronized Attributes attributes() {
        return isRemoved() ? attributes.unlinked() : attributes;
    }

    /** Whether the host may have given it another time than the one known here. */
    boolean needsStat() {
        return needsStat && !isRemoved();
    }

    /** Takes the size and time from the host, so that they are the same in the next mount, even after a crash. */
    synchronized void refresh(Path path) throws IOException {
        if (needsStat()) {
            Attributes host = HostAttributes.read(path, id);
            attributes = attributes.withContent(host.size(), host.modified());
            needsStat = false;
        }
    }

    synchronized void setMode(int mode) {
        attributes = attributes.withMode(mode);
    }

    synchronized void setModified(Instant time) {
        attributes = attributes.withContent(attributes.size(), time);
        needsStat = true;
    }

    boolean hasChannel() {
        return channel != null;
    }

    /** One channel serves all who have the file open. */
    void openChannel(Path path) throws IOException {
        if (channel == null) {
            HostAttributes.withOwnerAccess(
                    path,
                    attributes().mode(),
                    () -> channel =
                            FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE, NOFOLLOW_LINKS));
        }
    }

    void closeChannel() {
        FileChannel open = channel;
        channel = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            // Each write has reported its own failure.
        }
    }

    int read(long position, ByteBuffer into) throws IOException {
        FileChannel file = requireNonNull(channel);
        int start = into.position();
        for (int count = 0; count >= 0 && into.hasRemaining(); ) {
            count = file.read(into, position + into.position() - start);
        }
        return into.position() - start;
    }

    /** As {@code write} does, it gives the count of what fitted, and fails only if nothing did. */
    int write(long position, ByteBuffer data) throws IOException {
        int count = requireNonNull(channel).write(data, position);
        synchronized (this) {
            resized(Math.max(attributes.size(), position + count));
        }
        return count;
    }

    synchronized void truncate(long size) throws IOException {
        FileChannel file = requireNonNull(channel);
        if (size > file.size()) {
            file.write(ByteBuffer.allocate(1), size - 1);
        } else {
            file.truncate(size);
        }
        resized(size);
    }

    /** Grows the file with real zeros, so that the room is taken; or fails, and leaves it as it was. */
    synchronized void allocate(long size) throws IOException {
        FileChannel file = requireNonNull(channel);
        long before = file.size();
        ByteBuffer zeros = ByteBuffer.allocate(ZEROS_BYTES);
        try {
            for (long at = before; at < size; ) {
                at += file.write(zeros.clear().limit((int) Math.min(zeros.capacity(), size - at)), at);
            }
        } catch (IOException e) {
            file.truncate(before);
            throw e;
        }
        resized(Math.max(before, size));
    }

    void sync() throws IOException {
        requireNonNull(channel).force(true);
    }

    private void resized(long size) {
        attributes = attributes.withContent(size, Instant.now());
        needsStat = true;
    }
}
