package dev.pakfs.vfs.read;

import com.carrotsearch.hppc.IntStack;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The cache's memory: off the heap, in pages of one size, so that blocks of any size share it with no fragmentation
 * and the bound is exact. It is taken from the system as it is needed.
 */
final class PagePool {
    static final int PAGE = 8 << 10;
    private static final int SLAB_PAGES = 512;

    private final int capacity;
    private final ByteBuffer[] slabs;
    private final IntStack free = new IntStack();
    private int everUsed;

    PagePool(int capacity) {
        this.capacity = capacity;
        this.slabs = new ByteBuffer[capacity / SLAB_PAGES + 1];
    }

    static int pagesFor(int bytes) {
        return (bytes + PAGE - 1) / PAGE;
    }

    synchronized long bytesInUse() {
        return (long) (everUsed - free.size()) * PAGE;
    }

    /** Allocates pages, or returns null if not that many are left. */
    synchronized int @Nullable [] allocate(int count) {
        if (count > free.size() + capacity - everUsed) {
            return null;
        }
        int[] pages = new int[count];
        for (int i = 0; i < count; i++) {
            pages[i] = free.isEmpty() ? freshPage() : free.pop();
        }
        return pages;
    }

    synchronized void free(int[] pages) {
        free.add(pages);
    }

    /** Copies the remaining bytes into pages that the caller holds. */
    void write(int[] pages, ByteBuffer from) {
        for (int i = 0; i < pages.length; i++) {
            int done = i * PAGE;
            slabs[pages[i] / SLAB_PAGES].put(
                    pages[i] % SLAB_PAGES * PAGE,
                    from,
                    from.position() + done,
                    Math.min(PAGE, from.remaining() - done));
        }
    }

    /** Copies into the remaining bytes of {@code into}, and leaves its position. */
    void read(int[] pages, int from, ByteBuffer into) {
        for (int done = 0; done < into.remaining(); ) {
            int page = pages[(from + done) / PAGE];
            int offset = (from + done) % PAGE;
            int length = Math.min(PAGE - offset, into.remaining() - done);
            into.put(into.position() + done, slabs[page / SLAB_PAGES], page % SLAB_PAGES * PAGE + offset, length);
            done += length;
        }
    }

    private int freshPage() {
        if (everUsed % SLAB_PAGES == 0) {
            slabs[everUsed / SLAB_PAGES] = ByteBuffer.allocateDirect(Math.min(SLAB_PAGES, capacity - everUsed) * PAGE);
        }
        return everUsed++;
    }
}
