package dev.pakfs.patch.pack;

/**
 * Where the blocks of a container came from.
 *
 * @param copied as their source had them, compressed or not
 */
public record BlockCounts(long compressed, long fromStore, long copied) {
    static final BlockCounts NONE = new BlockCounts(0, 0, 0);

    BlockCounts plus(BlockCounts other) {
        return new BlockCounts(compressed + other.compressed, fromStore + other.fromStore, copied + other.copied);
    }

    /** The share of the blocks that needed compressing which the store had; 0 if none needed it. */
    public double hitRate() {
        return fromStore / (double) Math.max(1, fromStore + compressed);
    }
}
