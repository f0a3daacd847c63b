package dev.pakfs.testing;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.nio.ByteBuffer;

/** Bytes as a container's storage. */
@SuppressWarnings("ArrayRecordComponent")
public record InMemoryStorage(String name, byte[] data) implements Storage {
    @Override
    public long size() {
        return data.length;
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        if (position < 0 || position > size() - into.remaining()) {
            throw PakfsException.damaged(name, "cut short");
        }
        into.put(data, (int) position, into.remaining());
    }

    @Override
    public long modified() {
        return 0;
    }
}
