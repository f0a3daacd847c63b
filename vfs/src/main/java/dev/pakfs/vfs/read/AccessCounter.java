package dev.pakfs.vfs.read;

/**
 * Counts the uses of blocks that have left the cache, in a few bytes each. Blocks with the same slot overwrite each
 * other, which only changes what is cached. The caller synchronises.
 */
final class AccessCounter {
    private final int[] hashes;
    private final byte[] counts;

    AccessCounter(int capacity) {
        hashes = new int[Integer.highestOneBit(Math.max(capacity, 64)) * 2];
        counts = new byte[hashes.length];
    }

    /** Notes some more uses of a block, and gives the count so far. */
    int add(Block block, int uses) {
        int hash = block.hashCode();
        int slot = hash & (hashes.length - 1);
        counts[slot] = (byte) Math.min(Byte.MAX_VALUE, (hashes[slot] == hash ? counts[slot] : 0L) + uses);
        hashes[slot] = hash;
        return counts[slot];
    }
}
