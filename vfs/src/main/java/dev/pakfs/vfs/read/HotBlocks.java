package dev.pakfs.vfs.read;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.jspecify.annotations.Nullable;

/** The cached blocks that have been wanted again and again, in Caffeine, within a bound in pages. */
final class HotBlocks {
    private static final int MAX_REPLAYED_READS = 8;

    private final Cache<Block, CachedBlock> blocks;

    HotBlocks(int capacity) {
        blocks = Caffeine.newBuilder()
                .executor(Runnable::run)
                // Without an initial capacity Caffeine counts no uses until it is half full.
                .initialCapacity(Math.min(capacity / 4, 1 << 16))
                .maximumWeight(capacity)
                .<Block, CachedBlock>weigher((block, cached) -> cached.pageCount())
                .evictionListener(
                        (block, cached, cause) -> requireNonNull(cached).release())
                .build();
    }

    @Nullable
    CachedBlock get(Block block) {
        return blocks.getIfPresent(block);
    }

    /** Does not count as a use. */
    boolean contains(Block block) {
        return blocks.asMap().containsKey(block);
    }

    /** Takes over the caller's reference to the block. */
    void add(Block block, CachedBlock cached) {
        if (blocks.asMap().putIfAbsent(block, cached) != null) {
            cached.release();
            return;
        }
        // Caffeine judges by the uses that it has seen, and it saw none of the earlier ones.
        for (int i = Math.min(cached.reads(), MAX_REPLAYED_READS); i > 0; i--) {
            CachedBlock unused = get(block);
        }
    }

    void setCapacity(int capacity) {
        blocks.policy().eviction().orElseThrow().setMaximum(capacity);
    }

    /** Carries out the evictions that are due. */
    void cleanUp() {
        blocks.cleanUp();
    }

    /** Evicts the least wanted blocks, up to that many pages. */
    void evict(long pages) {
        blocks.policy().eviction().orElseThrow().coldestWeighted(pages).forEach((block, cached) -> {
            if (blocks.asMap().remove(block, cached)) {
                cached.release();
            }
        });
    }
}
