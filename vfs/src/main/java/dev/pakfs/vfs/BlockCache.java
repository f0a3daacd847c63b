package dev.pakfs.vfs;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Decoded blocks of all layers, within one bound in bytes. A full Caffeine turns newcomers away, which would lose a
 * block between two reads of it. So a new block first sits in an LRU queue, and only when it leaves does Caffeine
 * judge it.
 */
final class BlockCache {
    private static final int MIN_QUEUE_BYTES = 4 << 20;
    private static final int HOT_AFTER = 3;
    private static final int MAX_REPLAYED_READS = 8;

    private final PagePool pool;
    private final int capacity;
    private final int queueCapacity;
    private final LinkedHashMap<Block, CachedBlock> queue = new LinkedHashMap<>(256, 0.75f, true);
    private final Sightings sightings;
    private int queuePages;
    // Most loads never promote a block, and then need not ask.
    private volatile boolean anyHot;
    private final Cache<Block, CachedBlock> hot;

    BlockCache(long bytes) {
        capacity = (int) Math.min(bytes / PagePool.PAGE, 1 << 27);
        queueCapacity = Math.max(capacity / 32, Math.min(capacity / 4, MIN_QUEUE_BYTES / PagePool.PAGE));
        pool = new PagePool(capacity);
        sightings = new Sightings(Math.min(capacity, 1 << 20));
        hot = Caffeine.newBuilder()
                .executor(Runnable::run)
                // Without a first size it counts no uses until it is half full.
                .initialCapacity(Math.min(capacity / 4, 1 << 16))
                .maximumWeight((long) capacity - queueCapacity)
                .<Block, CachedBlock>weigher((block, cached) -> cached.pageCount())
                .evictionListener(
                        (block, cached, cause) -> requireNonNull(cached).release())
                .build();
    }

    long bytesInUse() {
        return pool.bytesInUse();
    }

    /** How much can be cached ahead of its reader and still be there. */
    long queueBytes() {
        return (long) queueCapacity * PagePool.PAGE;
    }

    /** Fills the remaining bytes of {@code into} from an offset of the block, if it is cached. */
    boolean copy(Block block, int from, ByteBuffer into) {
        CachedBlock cached;
        synchronized (this) {
            cached = queue.get(block);
        }
        if (cached == null && anyHot) {
            cached = hot.getIfPresent(block);
        }
        return cached != null && cached.copy(from, into);
    }

    /** Does not count as a use. */
    synchronized boolean contains(Block block) {
        return queue.containsKey(block) || (anyHot && hot.asMap().containsKey(block));
    }

    /** Copies a block in. {@code served} is how much of it its first reader has had. */
    void put(Block block, ByteBuffer plain, int served) {
        int[] pages = reserve(PagePool.pagesFor(plain.remaining()));
        if (pages != null) {
            var cached = new CachedBlock(pool, pages, plain, served);
            synchronized (this) {
                if (queue.putIfAbsent(block, cached) != null) {
                    queuePages -= pages.length;
                    cached.release();
                }
            }
        }
    }

    synchronized void dropQueue() {
        for (CachedBlock cached : queue.values()) {
            queuePages -= cached.pageCount();
            cached.release();
        }
        queue.clear();
    }

    private synchronized int @Nullable [] reserve(int count) {
        if (count > capacity) {
            return null;
        }
        var oldestFirst = queue.entrySet().iterator();
        while (queuePages + count > queueCapacity && oldestFirst.hasNext()) {
            var oldest = oldestFirst.next();
            oldestFirst.remove();
            queuePages -= oldest.getValue().pageCount();
            retire(oldest.getKey(), oldest.getValue());
        }
        int[] pages = pool.take(count);
        if (pages == null) {
            pages = takeFromHot(count);
        }
        queuePages += pages == null ? 0 : count;
        return pages;
    }

    /** Needed when Caffeine is behind with its evictions, or a block is larger than the whole queue. */
    private int @Nullable [] takeFromHot(int count) {
        hot.cleanUp();
        int[] pages = pool.take(count);
        if (pages == null) {
            hot.policy().eviction().orElseThrow().coldestWeighted(2L * count).forEach((block, cached) -> {
                if (hot.asMap().remove(block, cached)) {
                    cached.release();
                }
            });
            pages = pool.take(count);
        }
        return pages;
    }

    private void retire(Block block, CachedBlock cached) {
        // Fresh memory for a block costs more than decoding it again, so it must have been wanted three times.
        boolean wantedAgain = sightings.add(block, 1 + cached.reads()) >= HOT_AFTER;
        if (!wantedAgain || cached.isSpent() || hot.asMap().putIfAbsent(block, cached) != null) {
            cached.release();
            return;
        }
        anyHot = true;
        // Caffeine judges by the uses that it has seen, and it saw none in the queue.
        for (int i = Math.min(cached.reads(), MAX_REPLAYED_READS); i > 0; i--) {
            CachedBlock unused = hot.getIfPresent(block);
        }
    }
}
