package dev.pakfs.api;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.FileSystemException;

/** Reads one file. A read is short only at the end; one that fails moves neither the channel nor the buffer. */
final class BuildChannel implements SeekableByteChannel {
    private final BuildNode file;
    private final Content content;
    private long position;
    private volatile boolean closed;

    BuildChannel(BuildNode file) throws IOException {
        if (!file.isFile()) {
            throw new FileSystemException(file.path().toString(), null, "Is a directory");
        }
        this.file = file;
        this.content = reading(() -> file.fileSystem().open(file.viewNode()));
    }

    @Override
    public synchronized int read(ByteBuffer into) throws IOException {
        long left = size() - position;
        if (into.isReadOnly()) {
            throw new IllegalArgumentException("the buffer is read-only");
        } else if (!into.hasRemaining()) {
            return 0;
        } else if (left <= 0) {
            return -1;
        }
        int count = (int) Math.min(left, into.remaining());
        try {
            reading(() -> {
                content.read(position, into.slice(into.position(), count));
                return count;
            });
        } catch (ClosedFileSystemException e) {
            throw new ClosedChannelException();
        }
        into.position(into.position() + count);
        position += count;
        return count;
    }

    @Override
    public synchronized long position() throws IOException {
        checkOpen();
        return position;
    }

    @Override
    public synchronized SeekableByteChannel position(long next) throws IOException {
        checkOpen();
        if (next < 0) {
            throw new IllegalArgumentException("the position is negative: " + next);
        }
        position = next;
        return this;
    }

    @Override
    public long size() throws IOException {
        checkOpen();
        return content.size();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return !closed && file.fileSystem().isOpen();
    }

    @Override
    public synchronized void close() {
        closed = true;
        file.fileSystem().release(content);
    }

    private void checkOpen() throws ClosedChannelException {
        if (!isOpen()) {
            throw new ClosedChannelException();
        }
    }

    /** Makes a failure name this file. */
    private <T> T reading(TaskPool.Task<T> work) throws BuildException {
        return file.fileSystem().whileOpen(() -> {
            try {
                return work.run();
            } catch (PakfsException e) {
                throw e.reading(file.storedPath());
            }
        });
    }
}
