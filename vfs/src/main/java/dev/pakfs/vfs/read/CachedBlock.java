package dev.pakfs.vfs.read;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** A decoded block in pages of the pool. It is reference-counted, so that eviction cannot recycle pages in use. */
final class CachedBlock {
    private final PagePool pool;
    private final int[] pages;
    private final int size;
    private final AtomicInteger references = new AtomicInteger(1);
    // Hints only, so a lost update does no harm.
    private long served;
    private int reads;

    CachedBlock(PagePool pool, int[] pages, ByteBuffer plain, int served) {
        this.pool = pool;
        this.pages = pages;
        this.size = plain.remaining();
        this.served = served;
        pool.write(pages, plain);
    }

    int pageCount() {
        return pages.length;
    }

    /** Reads since it was cached. */
    int reads() {
        return reads;
    }

    /** Whether exactly its size has been read, as by one sequential scan. */
    boolean wasScannedOnce() {
        return served == size;
    }

    /** False if the block was evicted in the meantime. */
    boolean copy(int from, ByteBuffer into) {
        if (references.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
            return false;
        }
        try {
            pool.read(pages, from, into);
            served += into.remaining();
            reads++;
            return true;
        } finally {
            release();
        }
    }

    void release() {
        if (references.decrementAndGet() == 0) {
            pool.free(pages);
        }
    }
}
