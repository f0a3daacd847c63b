package dev.pakfs.vfs.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** An output that appears under its name whole, on {@link #commit}, or not at all. */
public final class PendingFile implements OutputFile {
    private final Path target;
    private final Path shown;
    private final Path temporary;
    private final FileChannel channel;
    private boolean committed;

    public PendingFile(Path target) throws PakfsException {
        this(target, target);
    }

    /** {@code shown} is the path that messages give. */
    public PendingFile(Path target, Path shown) throws PakfsException {
        this.target = target;
        this.shown = shown;
        this.temporary = target.resolveSibling(
                ".pakfs-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
        try {
            this.channel = FileChannel.open(
                    temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw PakfsException.unwritable(shown, e);
        }
    }

    /** Threads may write different ranges at once. */
    public void write(long position, ByteBuffer bytes) throws PakfsException {
        try {
            for (long at = position; bytes.hasRemaining(); ) {
                at += channel.write(bytes, at);
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(shown, e);
        }
    }

    @Override
    public void write(long position, byte[] bytes) throws PakfsException {
        write(position, ByteBuffer.wrap(bytes));
    }

    @Override
    public byte[] read(long position, int length) throws PakfsException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, position + bytes.position()) < 0) {
                    throw new IOException("another program has cut it short");
                }
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(shown, e);
        }
        return bytes.array();
    }

    @Override
    public void truncate(long size) throws PakfsException {
        try {
            channel.truncate(size);
        } catch (IOException e) {
            throw PakfsException.unwritable(shown, e);
        }
    }

    @Override
    public synchronized void commit() throws PakfsException {
        try {
            channel.close();
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            committed = true;
        } catch (IOException e) {
            throw PakfsException.unwritable(shown, e);
        }
    }

    /** Discards the file unless it was committed. */
    @Override
    public synchronized void close() {
        try {
            if (!committed) {
                Files.deleteIfExists(temporary);
                channel.close();
            }
        } catch (IOException e) {
            // The failure that prevented the commit is the one to report.
        }
    }
}
