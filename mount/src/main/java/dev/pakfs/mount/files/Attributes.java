package dev.pakfs.mount.files;

/**
 * What {@code stat} says of a node.
 *
 * @param modified milliseconds since 1970
 */
public record Attributes(long node, int mode, long size, long modified) {
    public static final int TYPE = 0170000;
    public static final int FOLDER = 0040000;
    public static final int FILE = 0100000;
    public static final int LINK = 0120000;
    public static final int PERMISSIONS = 0777;
    public static final int BLOCK_SIZE = 4096;

    /** In a listing, the size of a file that has not been generated yet. */
    public static final long UNKNOWN_SIZE = -1;

    public boolean isFolder() {
        return (mode & TYPE) == FOLDER;
    }

    boolean isLink() {
        return (mode & TYPE) == LINK;
    }

    public long sectors() {
        return (size + 511) / 512;
    }

    public long seconds() {
        return Math.floorDiv(modified, 1000);
    }

    public int nanoseconds() {
        return Math.floorMod(modified, 1000) * 1_000_000;
    }
}
