package dev.pakfs.vfs.read;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Decoded blocks of all layers, within one bound in bytes. A full Caffeine cache rejects new entries, which would
 * lose a block between two reads of it. So a new block first sits in an LRU queue, and is offered to Caffeine when it
 * leaves. Prefetched blocks wait longer for their reader, and so have a larger queue of their own.
 */
final class BlockCache {
    private static final int MIN_QUEUE_BYTES = 4 << 20;
    private static final int HOT_AFTER = 3;

    private final PagePool pool;
    private final int capacity;
    private final BlockQueue prefetched;
    private final BlockQueue queue;
    private final AccessCounter accesses;

    private boolean anyPrefetched;
    // Made when the first block is promoted. Most commands promote none, and Caffeine takes long to load.
    private volatile @Nullable HotBlocks hot;

    BlockCache(long bytes) {
        capacity = (int) Math.min(bytes / PagePool.PAGE, 1 << 27);
        queue = new BlockQueue(Math.max(capacity / 32, Math.min(capacity / 4, MIN_QUEUE_BYTES / PagePool.PAGE)));
        prefetched = new BlockQueue(capacity / 4);
        pool = new PagePool(capacity);
        accesses = new AccessCounter(Math.min(capacity, 1 << 20));
    }

    long bytesInUse() {
        return pool.bytesInUse();
    }

    /** How many bytes can be read ahead without being evicted before their read. */
    long queueBytes() {
        return (long) queue.capacity() * PagePool.PAGE;
    }

    long prefetchBytes() {
        return (long) prefetched.capacity() * PagePool.PAGE;
    }

    /** Fills the remaining bytes of {@code into} from an offset of the block, if it is cached. */
    boolean copy(Block block, int from, ByteBuffer into) {
        CachedBlock cached;
        synchronized (this) {
            cached = queue.get(block);
            cached = cached == null ? prefetched.get(block) : cached;
        }
        if (cached == null && hot != null) {
            cached = hot.get(block);
        }
        return cached != null && cached.copy(from, into);
    }

    /** Does not count as a use. */
    synchronized boolean contains(Block block) {
        return queue.contains(block) || prefetched.contains(block) || (hot != null && hot.contains(block));
    }

    /** Copies a block into the cache. {@code served} is how many of its bytes have been read already. */
    void put(Block block, ByteBuffer plain, int served, boolean prefetch) {
        BlockQueue target = prefetch ? prefetched : queue;
        int[] pages = reserve(target, PagePool.pagesFor(plain.remaining()));
        if (pages != null) {
            var cached = new CachedBlock(pool, pages, plain, served);
            synchronized (this) {
                target.add(block, cached);
            }
        }
    }

    synchronized void dropQueue() {
        queue.makeRoom(queue.capacity(), (block, cached) -> cached.release());
    }

    private synchronized int @Nullable [] reserve(BlockQueue target, int count) {
        if (count > capacity) {
            return null;
        }
        if (target.equals(prefetched) && !anyPrefetched) {
            // Until the first prefetch, Caffeine also uses the pages that are meant for the queue of prefetched blocks.
            anyPrefetched = true;
            if (hot != null) {
                hot.setCapacity(hotCapacity());
            }
        }
        target.makeRoom(count, this::promoteOrRelease);
        int[] pages = pool.allocate(count);
        return pages == null && hot != null ? takeFromHot(hot, count) : pages;
    }

    /** Needed when Caffeine is behind with its evictions, or a block is larger than the whole queue. */
    private int @Nullable [] takeFromHot(HotBlocks from, int count) {
        from.cleanUp();
        int[] pages = pool.allocate(count);
        if (pages == null) {
            from.evict(2L * count);
            pages = pool.allocate(count);
        }
        return pages;
    }

    private void promoteOrRelease(Block block, CachedBlock cached) {
        // Fresh memory for a block costs more than decoding it again, so it must have been wanted three times.
        if (accesses.add(block, 1 + cached.reads()) < HOT_AFTER || cached.wasScannedOnce()) {
            cached.release();
            return;
        }
        if (hot == null) {
            hot = new HotBlocks(hotCapacity());
        }
        hot.add(block, cached);
    }

    private int hotCapacity() {
        return capacity - queue.capacity() - (anyPrefetched ? prefetched.capacity() : 0);
    }
}
