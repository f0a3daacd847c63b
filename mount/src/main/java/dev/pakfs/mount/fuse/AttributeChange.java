package dev.pakfs.mount.fuse;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.IoAction;
import dev.pakfs.mount.files.WritableFilesystem;
import java.io.IOException;
import java.time.Instant;

/**
 * A SETATTR request, which the kernel and libfuse's low-level interface describe with the same bits.
 *
 * @param which says which of the other values are to be set
 */
public record AttributeChange(int which, int mode, int uid, int gid, long size, long seconds, long nanoseconds) {
    private static final int SET_MODE = 1;
    private static final int SET_UID = 2;
    private static final int SET_GID = 4;
    private static final int SET_SIZE = 8;
    private static final int SET_MTIME = 32;
    private static final int MTIME_NOW = 256;
    private static final int KILL_SET_ID = 2048;

    /** Every node belongs to the user who mounted, and stays so. */
    public void apply(WritableFilesystem filesystem, long node, int ownUid, int ownGid, IoAction beforeChange)
            throws IOException {
        if ((sets(SET_UID) && uid != ownUid) || (sets(SET_GID) && gid != ownGid)) {
            throw new ErrnoException(Errno.EPERM);
        }
        boolean changesMode =
                sets(SET_MODE) && ((mode ^ filesystem.attributes(node).mode()) & Attributes.PERMISSIONS) != 0;
        if (sets(SET_SIZE) || sets(SET_MTIME) || changesMode) {
            filesystem.prepareChange(node, sets(SET_SIZE) ? size : Long.MAX_VALUE, beforeChange);
        }
        beforeChange.run();
        if (sets(KILL_SET_ID)) {
            filesystem.dropSetIdBits(node);
        }
        if (sets(SET_SIZE)) {
            filesystem.truncate(node, size);
        }
        if (sets(SET_MODE)) {
            filesystem.setPermissions(node, mode);
        }
        if (sets(SET_MTIME)) {
            filesystem.setModified(node, sets(MTIME_NOW) ? Instant.now() : time(seconds, nanoseconds));
        }
    }

    public boolean setsSize() {
        return sets(SET_SIZE);
    }

    /** A {@code timespec}, clamped to what 64 bits of nanoseconds hold, which is all that the JDK can set. */
    public static Instant time(long seconds, long nanoseconds) {
        long max = Long.MAX_VALUE / 1_000_000_000 - 1;
        return Instant.ofEpochSecond(Math.max(-max, Math.min(max, seconds)), nanoseconds);
    }

    private boolean sets(int field) {
        return (which & field) != 0;
    }
}
