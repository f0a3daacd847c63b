package dev.pakfs.vfs.read;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Preloadable;
import java.nio.ByteBuffer;
import java.util.Objects;

/** One reader's view of a file in blocks. It watches the reads, and is the job that decodes ahead of them. */
final class BlockContent implements Content, Preloadable, ReadAheadPool.Job {
    // The kernel's own read-ahead arrives on several threads, a little out of order.
    private static final int SLACK = 256 << 10;
    private static final int SEQUENTIAL_AFTER = 512 << 10;
    private static final int STEP = 256 << 10;

    private final Dispatcher dispatcher;
    private final ReadAheadPool workers;
    private final Blocks blocks;
    private final long reach;
    private long readUpTo;
    private long streak;
    // Read-ahead has taken the blocks below next, and may take those below limit.
    private int next;
    private int limit;

    BlockContent(Dispatcher dispatcher, ReadAheadPool workers, Blocks blocks, long reach) {
        this.dispatcher = dispatcher;
        this.workers = workers;
        this.blocks = blocks;
        this.reach = reach;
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
        workers.demandStarts();
        try {
            if (size() > SEQUENTIAL_AFTER && note(position, position + into.remaining())) {
                workers.submit(this);
            }
            dispatcher.read(blocks, position, into);
        } finally {
            workers.demandEnds();
        }
    }

    @Override
    public void prefetch(long length) throws PakfsException {
        dispatcher.prefetch(blocks, length);
    }

    @Override
    public void preload(long position, long length) {
        try {
            for (int index = blocks.indexOf(position);
                    length > 0 && index <= blocks.indexOf(position + length - 1);
                    index++) {
                Block block = blocks.get(index);
                block.storage().preload(block.position(), block.span());
            }
        } catch (PakfsException e) {
            // The read that wants a bad block will meet it again, and has someone to tell.
        }
    }

    /** Says whether there is now something to read ahead. */
    private synchronized boolean note(long start, long end) {
        if (Math.abs(start - readUpTo) > SLACK) {
            streak = 0;
            next = 0;
            limit = 0;
            readUpTo = end;
            return false;
        }
        boolean proven = streak >= SEQUENTIAL_AFTER;
        streak += Math.max(0, end - Math.max(start, readUpTo));
        readUpTo = Math.max(readUpTo, end);
        if (!proven || reach < blocks.blockSize()) {
            return false;
        }
        next = Math.max(next, blocks.indexOf(readUpTo - 1) + 1);
        limit = blocks.indexOf(Math.min(size(), readUpTo + reach) - 1) + 1;
        return next < limit;
    }

    @Override
    public boolean step() {
        int first;
        int end;
        synchronized (this) {
            first = next;
            end = Math.min(limit, first + Math.max(1, STEP / blocks.blockSize()));
            if (first >= end) {
                return false;
            }
            next = end;
        }
        try {
            dispatcher.readAhead(blocks, first, end - 1);
            return true;
        } catch (PakfsException e) {
            // The read that wants a bad block will meet it again, and has someone to tell.
            return false;
        }
    }

    @Override
    public synchronized void close() {
        limit = 0;
    }
}
