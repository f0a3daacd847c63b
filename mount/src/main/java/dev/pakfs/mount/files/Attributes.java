package dev.pakfs.mount.files;

import java.time.Instant;
import java.time.temporal.ChronoField;

/**
 * What {@code stat} says of a node. Its access and change times are given as its modification time.
 *
 * @param links 1, which tells tools not to infer a folder's sub-folders from it, or 0 once the node is unlinked
 */
public record Attributes(long node, int mode, long size, Instant modified, int links) {
    public static final int TYPE = 0170000;
    public static final int FOLDER = 0040000;
    public static final int FILE = 0100000;
    public static final int LINK = 0120000;
    public static final int PERMISSIONS = 07777;
    public static final int BLOCK_SIZE = 4096;

    /** In a listing, the size of a file that has not been generated yet. */
    public static final long UNKNOWN_SIZE = -1;

    Attributes(long node, int mode, long size, Instant modified) {
        this(node, mode, size, modified, 1);
    }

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
        return modified.getEpochSecond();
    }

    public int nanoseconds() {
        return modified.get(ChronoField.NANO_OF_SECOND);
    }

    Attributes withMode(int value) {
        return new Attributes(node, value, size, modified, links);
    }

    Attributes withContent(long newSize, Instant time) {
        return new Attributes(node, mode, newSize, time, links);
    }

    Attributes unlinked() {
        return new Attributes(node, mode, size, modified, 0);
    }
}
