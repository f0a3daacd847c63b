package dev.pakfs.vfs.read;

import java.util.LinkedHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Cached blocks, the least recently used first, within a bound in pages. The caller synchronises. */
final class BlockQueue {
    private final int capacity;
    private final LinkedHashMap<Block, CachedBlock> blocks = new LinkedHashMap<>(256, 0.75f, true);
    private int pages;

    BlockQueue(int capacity) {
        this.capacity = capacity;
    }

    int capacity() {
        return capacity;
    }

    @Nullable
    CachedBlock get(Block block) {
        return blocks.isEmpty() ? null : blocks.get(block);
    }

    /** Does not count as a use. */
    boolean contains(Block block) {
        return !blocks.isEmpty() && blocks.containsKey(block);
    }

    void add(Block block, CachedBlock cached) {
        if (blocks.putIfAbsent(block, cached) == null) {
            pages += cached.pageCount();
        } else {
            cached.release();
        }
    }

    /** Evicts the oldest blocks until there is room, or none is left. */
    void makeRoom(int count, BiConsumer<Block, CachedBlock> evicted) {
        var oldestFirst = blocks.entrySet().iterator();
        while (pages > capacity - count && oldestFirst.hasNext()) {
            var oldest = oldestFirst.next();
            oldestFirst.remove();
            pages -= oldest.getValue().pageCount();
            evicted.accept(oldest.getKey(), oldest.getValue());
        }
    }
}
