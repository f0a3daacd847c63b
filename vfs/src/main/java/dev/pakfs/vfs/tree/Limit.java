package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.util.Locale;

/** The most that pakfs takes. Each lies far above the largest games, and is checked before the work that it bounds. */
public enum Limit {
    /** In one container, and in one build; files and folders are counted separately. */
    ENTRIES(50_000_000, "entries"),
    /** In one container, counted for each entry that uses them. */
    BLOCKS(150_000_000, "blocks"),
    /** Of one index or table, which is held in one array. */
    INDEX_BYTES(2_000_000_000, "bytes in one index"),
    /** The engine's blocks have 64 to 256 KiB. */
    BLOCK_BYTES(64 << 20, "bytes in one block"),
    NAME_BYTES(Names.MAX_NAME_BYTES, "bytes in one name"),
    PATH_BYTES(Names.MAX_PATH_BYTES, "bytes in one path"),
    DEPTH(1024, "folders in one path");

    private final int max;
    private final String unit;

    Limit(int max, String unit) {
        this.max = max;
        this.unit = unit;
    }

    public int max() {
        return max;
    }

    public void check(Object subject, long found) throws PakfsException {
        if (found > max) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    subject,
                    String.format(Locale.ROOT, "it has %,d %s, over the limit of %,d", found, unit, max),
                    "If it is not damaged, repack it within the limit");
        }
    }

    /** Reads an index whose size comes from its file, and so may be more than the heap has. */
    public static byte[] readIndex(Storage file, long position, long size) throws PakfsException {
        INDEX_BYTES.check(file.name(), size);
        try {
            return file.bytes(position, (int) size);
        } catch (OutOfMemoryError e) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    file.name(),
                    String.format(Locale.ROOT, "there is no memory for its index of %,d bytes", size),
                    "If it is not damaged, allow more with PAKFS_JAVA_OPTS=-Xmx8g");
        }
    }
}
