package dev.pakfs.patch.inventory;

import dev.pakfs.vfs.tree.Names;
import java.util.List;

/** Finds the items of a list by path, in any letter case. It is a hash table in one array, as builds have millions. */
public final class PathIndex {
    private final List<BuildFile> items;
    // The path's hash, and below it the item's place plus one.
    private final long[] slots;

    PathIndex(List<BuildFile> items) {
        this.items = items;
        this.slots = new long[4 * Integer.highestOneBit(items.size() + 1)];
        for (int i = 0; i < items.size(); i++) {
            String path = items.get(i).path;
            int hash = hash(path);
            slots[slot(path, hash)] = (long) hash << 32 | (i + 1);
        }
    }

    /** The place in the list, or -1. */
    int find(String path) {
        return (int) slots[slot(path, hash(path))] - 1;
    }

    private int slot(String path, int hash) {
        int slot = hash & (slots.length - 1);
        while (slots[slot] != 0
                && !((int) (slots[slot] >>> 32) == hash && isSame(path, items.get((int) slots[slot] - 1).path))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private static boolean isSame(String path, String other) {
        return path.equals(other) || Names.fold(path).equals(Names.fold(other));
    }

    /** Equal for the files of one package, and quick to work out. */
    public static int stemHash(String path) {
        int dot = path.indexOf('.', path.lastIndexOf('/') + 1);
        return hash(path, dot < 0 ? path.length() : dot);
    }

    private static int hash(String path) {
        return hash(path, path.length());
    }

    private static int hash(String path, int end) {
        long hash = 0;
        for (int i = 0; i < end; i++) {
            // Setting bit 5 folds A to Z; the other characters that it joins only share a hash.
            hash = hash * 131 + (path.charAt(i) | 0x20);
        }
        return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32);
    }
}
