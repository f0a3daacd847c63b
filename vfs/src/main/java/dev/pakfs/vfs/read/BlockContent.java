package dev.pakfs.vfs.read;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Preloadable;
import dev.pakfs.vfs.io.StoredRange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One reader's handle on a file in blocks. It detects sequential reads, and is then the job that reads ahead. */
final class BlockContent implements Content, Preloadable, ReadAheadPool.Job {
    // The kernel's own read-ahead arrives on several threads, a little out of order.
    private static final int REORDER_BYTES = 256 << 10;
    private static final int SEQUENTIAL_AFTER = 512 << 10;
    private static final int STEP_BYTES = 256 << 10;

    private final Dispatcher dispatcher;
    private final ReadAheadPool pool;
    private final Blocks blocks;
    private final long window;
    private long readUpTo;
    private long sequentialBytes;
    // Read-ahead has taken the blocks below next, and may take those below limit.
    private int next;
    private int limit;

    BlockContent(Dispatcher dispatcher, ReadAheadPool pool, Blocks blocks, long window) {
        this.dispatcher = dispatcher;
        this.pool = pool;
        this.blocks = blocks;
        this.window = window;
    }

    Blocks blocks() {
        return blocks;
    }

    @Override
    public long size() {
        return blocks.size();
    }

    @Override
    public void read(long position, ByteBuffer into) throws PakfsException {
        Objects.checkFromIndexSize(position, into.remaining(), size());
        if (!into.hasRemaining()) {
            return;
        }
        pool.demandStarts();
        try {
            if (size() > SEQUENTIAL_AFTER && recordRead(position, position + into.remaining())) {
                pool.submit(this);
            }
            dispatcher.read(blocks, position, into);
        } finally {
            pool.demandEnds();
        }
    }

    @Override
    public void prefetch(long length) throws PakfsException {
        dispatcher.prefetch(blocks, length);
    }

    @Override
    public List<StoredRange> storedRanges() throws PakfsException {
        List<StoredRange> ranges = new ArrayList<>();
        for (int index = 0; size() > 0 && index <= blocks.indexOf(size() - 1); index++) {
            Block block = blocks.get(index);
            ranges.add(new StoredRange(block.storage(), block.position(), block.end()));
        }
        return ranges;
    }

    /** Records a read, and returns whether there is now something to read ahead. */
    private synchronized boolean recordRead(long start, long end) {
        if (Math.abs(start - readUpTo) > REORDER_BYTES) {
            sequentialBytes = 0;
            next = 0;
            limit = 0;
            readUpTo = end;
            return false;
        }
        boolean isSequential = sequentialBytes >= SEQUENTIAL_AFTER;
        sequentialBytes += Math.max(0, end - Math.max(start, readUpTo));
        readUpTo = Math.max(readUpTo, end);
        if (!isSequential || window < blocks.blockSize()) {
            return false;
        }
        next = Math.max(next, blocks.indexOf(readUpTo - 1) + 1);
        limit = blocks.indexOf(Math.min(size(), readUpTo + window) - 1) + 1;
        return next < limit;
    }

    @Override
    public boolean step() {
        int first;
        int end;
        synchronized (this) {
            first = next;
            end = Math.min(limit, first + Math.max(1, STEP_BYTES / blocks.blockSize()));
            if (first >= end) {
                return false;
            }
            next = end;
        }
        try {
            dispatcher.readAhead(blocks, first, end - 1);
            return true;
        } catch (PakfsException e) {
            // The read that needs the bad block will meet the same failure, and report it.
            return false;
        }
    }

    @Override
    public synchronized void close() {
        limit = 0;
    }
}
