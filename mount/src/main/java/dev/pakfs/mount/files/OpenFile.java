package dev.pakfs.mount.files;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One opening of a file. It keeps its view open, so it gives the same bytes after a change of layers. */
final class OpenFile implements AutoCloseable {
    final ViewGeneration generation;
    final int node;
    private final List<AccessListener> listeners;
    private @Nullable Content content;
    private boolean closed;

    /** The generation has been retained for it. */
    OpenFile(ViewGeneration generation, int node, boolean logged) {
        this.generation = generation;
        this.node = node;
        this.listeners = logged ? generation.listeners : List.of();
    }

    long id() {
        return generation.id(node);
    }

    void notifyOpened(int thread) {
        for (AccessListener listener : listeners) {
            listener.opened(node, thread);
        }
    }

    int read(long position, ByteBuffer into, int thread) throws PakfsException {
        try {
            Content bytes = content();
            int length = (int) Math.max(0, Math.min(into.remaining(), bytes.size() - position));
            if (length > 0) {
                bytes.read(position, into.limit(into.position() + length));
                for (AccessListener listener : listeners) {
                    listener.read(node, thread, position, length);
                }
            }
            return length;
        } catch (PakfsException e) {
            throw e.reading(generation.view.path(node));
        }
    }

    /** The first bytes, read with no event for the listeners. */
    Content range(long length) throws PakfsException {
        return length == 0 ? Content.of(new byte[0]) : content().range(0, length);
    }

    Optional<HostFile> hostFile() {
        try {
            return content().hostFile();
        } catch (PakfsException e) {
            // A read will meet the same failure, and report it.
            return Optional.empty();
        }
    }

    /** Opens the content now, because its source may be deleted next. */
    synchronized void pin() {
        try {
            if (!closed) {
                content();
            }
        } catch (PakfsException e) {
            // A read will meet the same failure, and report it.
        }
    }

    /** Opened by the first read, which never comes if the page cache has the file. */
    private synchronized Content content() throws PakfsException {
        if (content == null) {
            content = generation.view.node(node).open();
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
