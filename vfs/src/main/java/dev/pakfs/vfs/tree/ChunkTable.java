package dev.pakfs.vfs.tree;

import java.util.BitSet;

/** Every chunk id in a stack, with the entries that have it, the winner first. */
final class ChunkTable {
    private final LayerStack stack;
    // A slot holds the id's hash above the top entry's number plus one, so that most probes touch nothing else.
    private final long[] slots;
    private final int[] below;
    private final BitSet shared = new BitSet();

    ChunkTable(LayerStack stack) {
        this.stack = stack;
        int chunks = 0;
        for (Layer layer : stack.layers()) {
            chunks += isChunked(layer) ? layer.container().names().size() : 0;
        }
        slots = new long[chunks + chunks / 3 + 1];
        below = new int[chunks == 0 ? 0 : stack.entryCount()];
        for (int i = 0; i < stack.layers().size(); i++) {
            Layer layer = stack.layers().get(i);
            for (int index = 0;
                    isChunked(layer) && index < layer.container().names().size();
                    index++) {
                add(layer.container().chunkId(index), stack.firstEntry(i) + index);
            }
        }
    }

    /** The winning entry, or {@link LayerStack#NONE}. */
    int top(ChunkId id) {
        return (int) slots[find(id)] - 1;
    }

    int below(int entry) {
        return below[entry];
    }

    /** Whether another entry has the same id. */
    boolean isShared(int entry) {
        return shared.get(entry);
    }

    private static boolean isChunked(Layer layer) {
        return layer.container().addressing() == Container.Addressing.CHUNK_ID;
    }

    private void add(ChunkId id, int entry) {
        int slot = find(id);
        below[entry] = (int) slots[slot] - 1;
        if (below[entry] != LayerStack.NONE) {
            shared.set(below[entry]);
            shared.set(entry);
        }
        slots[slot] = (long) id.hashCode() << 32 | (entry + 1L);
    }

    private int find(ChunkId id) {
        int hash = id.hashCode();
        int slot = (int) ((Integer.toUnsignedLong(hash) * slots.length) >>> 32);
        while (slots[slot] != 0
                && !((int) (slots[slot] >>> 32) == hash
                        && stack.entry((int) slots[slot] - 1).chunkId().equals(id))) {
            slot = slot + 1 == slots.length ? 0 : slot + 1;
        }
        return slot;
    }
}
