package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Every name in a tree, found by its folder and its letters in any case at a cost that does not depend on the size of
 * the folder. A node keeps the spelling that it was first added with, and comes after its parent.
 */
final class NodeTable {
    static final int ROOT = 0;
    static final int ABSENT = -1;

    private int size = 1;
    private int[] parents;
    private int[] hashes;
    // Names are not copied: they stay in their containers' text.
    private byte[][] texts;
    private int[] starts;
    private short[] lengths;
    // Open addressing. The root is in no folder, so its number marks a free slot.
    private int[] slots;

    NodeTable(int expected) {
        parents = new int[expected + 1];
        hashes = new int[parents.length];
        texts = new byte[parents.length][];
        starts = new int[parents.length];
        lengths = new short[parents.length];
        slots = new int[2 * parents.length];
        texts[ROOT] = new byte[0];
    }

    int size() {
        return size;
    }

    int parent(int node) {
        return parents[node];
    }

    byte[] name(int node) {
        return Arrays.copyOfRange(texts[node], starts[node], starts[node] + lengths[node]);
    }

    String path(int node) {
        int length = -1;
        for (int step = node; step != ROOT; step = parents[step]) {
            length += lengths[step] + 1;
        }
        byte[] path = new byte[Math.max(length, 0)];
        for (int step = node; step != ROOT; step = parents[step]) {
            length -= lengths[step];
            System.arraycopy(texts[step], starts[step], path, length, lengths[step]);
            if (length > 0) {
                path[--length] = '/';
            }
        }
        return new String(path, UTF_8);
    }

    /** The node of this name, which is added if it is new. */
    int intern(int parent, byte[] text, int start, int length) {
        if (size == parents.length) {
            grow();
        }
        int hash = hash(parent, text, start, length);
        int slot = probe(hash, parent, text, start, length);
        if (slots[slot] == ROOT) {
            parents[size] = parent;
            hashes[size] = hash;
            texts[size] = text;
            starts[size] = start;
            lengths[size] = (short) length;
            slots[slot] = size++;
        }
        return slots[slot];
    }

    int find(int parent, byte[] text, int start, int length) {
        int hash = hash(parent, text, start, length);
        int node = slots[probe(hash, parent, text, start, length)];
        if (node != ROOT) {
            return node;
        }
        return Names.isAscii(text, start, length)
                ? ABSENT
                : findInAnyCase(hash, parent, Names.foldAllLetters(new String(text, start, length, UTF_8)));
    }

    private int findInAnyCase(int hash, int parent, String folded) {
        for (int slot = home(hash); slots[slot] != ROOT; slot = next(slot)) {
            int node = slots[slot];
            if (parents[node] == parent
                    && Names.foldAllLetters(new String(name(node), UTF_8)).equals(folded)) {
                return node;
            }
        }
        return ABSENT;
    }

    private int probe(int hash, int parent, byte[] text, int start, int length) {
        int slot = home(hash);
        for (int node = slots[slot]; node != ROOT; node = slots[slot]) {
            if (hashes[node] == hash
                    && parents[node] == parent
                    && lengths[node] == length
                    && Names.same(texts[node], starts[node], text, start, length)) {
                break;
            }
            slot = next(slot);
        }
        return slot;
    }

    private static int hash(int parent, byte[] text, int start, int length) {
        long both = ((long) parent << 32) + Names.hash(text, start, length);
        both *= 0x9E3779B97F4A7C15L;
        return (int) (((both ^ (both >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private int home(int hash) {
        return (int) ((Integer.toUnsignedLong(hash) * slots.length) >>> 32);
    }

    private int next(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }

    private void grow() {
        int capacity = size + size / 2 + 16;
        parents = Arrays.copyOf(parents, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        texts = Arrays.copyOf(texts, capacity);
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
        slots = new int[2 * capacity];
        for (int node = 1; node < size; node++) {
            int slot = home(hashes[node]);
            while (slots[slot] != ROOT) {
                slot = next(slot);
            }
            slots[slot] = node;
        }
    }
}
