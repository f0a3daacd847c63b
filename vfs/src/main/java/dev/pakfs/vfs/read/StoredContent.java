package dev.pakfs.vfs.read;

import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Preloadable;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.StoredRange;
import java.nio.ByteBuffer;
import java.util.List;

/** A file that is stored as it is. The system caches those bytes already, so only prefetched ones are in our cache. */
final class StoredContent implements Content, Blocks, Preloadable {
    private static final int BLOCK_SIZE = 1 << 16;

    private final Dispatcher dispatcher;
    private final Storage storage;
    private final long start;
    private final long size;

    StoredContent(Dispatcher dispatcher, Storage storage, long start, long size) {
        this.dispatcher = dispatcher;
        this.storage = storage;
        this.start = start;
        this.size = size;
    }

    StoredContent through(Dispatcher other) {
        return new StoredContent(other, storage, start, size);
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        if (into.hasRemaining() && dispatcher.mayHave(get(indexOf(position)))) {
            dispatcher.read(this, position, into);
        } else {
            long began = System.nanoTime();
            int length = into.remaining();
            storage.read(start + position, into);
            dispatcher.countFetch(began, length);
        }
    }

    @Override
    public void prefetch(long length) throws PakfsException {
        dispatcher.prefetch(this, length);
    }

    @Override
    public List<StoredRange> storedRanges() {
        return List.of(new StoredRange(storage, start, start + size));
    }

    @Override
    public int blockSize() {
        return BLOCK_SIZE;
    }

    @Override
    public Block get(int index) {
        int length = (int) Math.min(BLOCK_SIZE, size - (long) index * BLOCK_SIZE);
        return new Block(storage, start + (long) index * BLOCK_SIZE, length, length, Codec.NONE, null);
    }
}
