package dev.pakfs.mount.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file, link or folder of the writable layer, the upper layer in the words of overlayfs. {@link Overlay} guards all but its size and time. */
final class UpperNode {
    final long id;
    final NameMap<UpperNode> children = new NameMap<>();
    final NavigableMap<Long, UpperNode> childrenById = new TreeMap<>();
    /** The names in this folder that the view below no longer supplies. */
    final NameMap<String> whiteouts = new NameMap<>();

    private String name = "";
    private @Nullable UpperNode parent;
    private Attributes attributes;
    private volatile @Nullable FileChannel channel;
    private boolean forgotten;

    UpperNode(long id, Attributes like) {
        this.id = id;
        this.attributes = new Attributes(id, like.mode(), like.size(), like.modified());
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

    void attach(UpperNode folder, String as) {
        name = as;
        parent = folder;
        folder.children.put(as, this);
        folder.childrenById.put(id, this);
    }

    void detach() {
        if (parent != null) {
            parent.children.remove(name);
            parent.childrenById.remove(id);
            parent = null;
        }
    }

    /** Whether the kernel has let go of it since it was removed. */
    boolean isForgotten() {
        return forgotten;
    }

    void forget() {
        forgotten = isRemoved();
    }

    synchronized Attributes attributes() {
        return attributes;
    }

    synchronized void setMode(int mode) {
        attributes = new Attributes(id, mode, attributes.size(), attributes.modified());
    }

    synchronized void setModified(long time) {
        attributes = new Attributes(id, attributes.mode(), attributes.size(), time);
    }

    boolean hasChannel() {
        return channel != null;
    }

    void setChannel(FileChannel opened) {
        channel = opened;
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
        FileChannel file = requireNonNull(channel);
        int count = file.write(data, position);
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
        ByteBuffer zeros = ByteBuffer.allocate(1 << 18);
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
        attributes = new Attributes(id, attributes.mode(), size, System.currentTimeMillis());
    }
}
