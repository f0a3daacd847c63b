package dev.pakfs.vfs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** An output that appears under its name whole, on {@link #commit}, or not at all. */
public final class PendingFile implements Closeable {
    private final Path target;
    private final Path temporary;
    private final FileChannel channel;
    private boolean committed;

    public PendingFile(Path target) throws PakfsException {
        this.target = target;
        this.temporary = target.resolveSibling(
                ".pakfs-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
        try {
            this.channel = FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw PakfsException.unwritable(target, e);
        }
    }

    /** Threads may write different ranges at once. */
    public void write(long position, ByteBuffer bytes) throws PakfsException {
        try {
            for (long at = position; bytes.hasRemaining(); ) {
                at += channel.write(bytes, at);
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(target, e);
        }
    }

    public void write(long position, byte[] bytes) throws PakfsException {
        write(position, ByteBuffer.wrap(bytes));
    }

    public void truncate(long size) throws PakfsException {
        try {
            channel.truncate(size);
        } catch (IOException e) {
            throw PakfsException.unwritable(target, e);
        }
    }

    public synchronized void commit() throws PakfsException {
        try {
            channel.close();
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            committed = true;
        } catch (IOException e) {
            throw PakfsException.unwritable(target, e);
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
            // The failure that brought us here is the one to report.
        }
    }
}
