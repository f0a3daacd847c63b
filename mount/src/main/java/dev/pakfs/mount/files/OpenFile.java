package dev.pakfs.mount.files;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One opening of a file, which keeps its view open and so keeps its bytes. */
final class OpenFile implements AutoCloseable {
    final ViewGeneration generation;
    final int node;
    private final Entry entry;
    private final boolean heard;
    private @Nullable Content content;
    private boolean closed;

    /** The generation has been retained for it. {@code heard} says whether the listeners hear of its reads. */
    OpenFile(ViewGeneration generation, int node, boolean heard) {
        this.generation = generation;
        this.node = node;
        this.entry = generation.tree.entry(node);
        this.heard = heard;
    }

    long id() {
        return generation.id(node);
    }

    int read(long position, ByteBuffer into, int thread) throws PakfsException {
        int length = (int) Math.max(0, Math.min(into.remaining(), entry.size() - position));
        if (length > 0) {
            try {
                content().read(position, into.limit(into.position() + length));
            } catch (PakfsException e) {
                throw e.reading(generation.tree.path(node));
            }
            for (int i = 0; heard && i < generation.listeners.length; i++) {
                generation.listeners[i].read(generation.tree, node, thread, position, length);
            }
        }
        return length;
    }

    /** Takes hold of the bytes now, as their source may be deleted next. */
    synchronized void pin() {
        try {
            if (!closed) {
                content();
            }
        } catch (PakfsException e) {
            // A read will meet it again, and has someone to tell.
        }
    }

    /** Opened by the first read, which never comes if the kernel has the file cached. */
    private synchronized Content content() throws PakfsException {
        if (content == null) {
            content = entry.open();
        }
        return content;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (content != null) {
            content.close();
        }
        generation.release();
    }
}
