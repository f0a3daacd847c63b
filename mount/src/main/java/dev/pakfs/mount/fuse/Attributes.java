package dev.pakfs.mount.fuse;

/**
 * What {@code stat} says of a node.
 *
 * @param modified milliseconds since 1970
 */
record Attributes(long node, int mode, long size, long modified) {
    static final int FOLDER = 0040000;
    static final int FILE = 0100000;
    static final int BLOCK_SIZE = 4096;

    long sectors() {
        return (size + 511) / 512;
    }

    long seconds() {
        return Math.floorDiv(modified, 1000);
    }

    int nanoseconds() {
        return Math.floorMod(modified, 1000) * 1_000_000;
    }
}
