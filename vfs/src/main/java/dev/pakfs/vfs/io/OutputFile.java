package dev.pakfs.vfs.io;

import java.io.Closeable;
import java.nio.file.Path;

/** What a writer of containers writes into. Closing it without a {@link #commit} discards it. */
public interface OutputFile extends Closeable {
    /** Gives the file that will have this path. */
    interface Opener {
        OutputFile open(Path path) throws PakfsException;
    }

    void write(long position, byte[] bytes) throws PakfsException;

    /** Reads back what was written. */
    byte[] read(long position, int length) throws PakfsException;

    void truncate(long size) throws PakfsException;

    void commit() throws PakfsException;

    @Override
    void close();
}
