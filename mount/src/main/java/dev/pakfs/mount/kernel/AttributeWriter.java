package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.fuse.Backend;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes the FUSE structs that describe a node. */
record AttributeWriter(Filesystem filesystem, int uid, int gid) {
    static final int ENTRY_BYTES = 128;

    /** A {@code fuse_entry_out}. {@code name} is what was asked for, or null for the node's own. */
    void putEntry(ByteBuffer out, Attributes attributes, byte @Nullable [] name) {
        if (attributes.size() == Attributes.UNKNOWN_SIZE) {
            // Node 0 in a READDIRPLUS reply lists the name alone, and leaves the attributes to a later LOOKUP.
            out.put(new byte[ENTRY_BYTES]);
            return;
        }
        // The kernel has only one name for a folder at a time, whichever spelling came last.
        boolean lasts = attributes.isFolder() || filesystem.isNameCacheable(attributes.node(), name);
        out.putLong(attributes.node()).putLong(0).putLong(lasts ? Backend.CACHE_SECONDS : 0);
        put(out.putLong(Backend.CACHE_SECONDS).putLong(0), attributes);
    }

    /** A {@code fuse_attr_out}. */
    void putAttributes(ByteBuffer out, long node) throws IOException {
        put(out.putLong(Backend.CACHE_SECONDS).putLong(0), filesystem.attributes(node));
    }

    /** A {@code fuse_attr}.  */
    private void put(ByteBuffer out, Attributes attributes) {
        long seconds = attributes.seconds();
        int nanoseconds = attributes.nanoseconds();
        out.putLong(attributes.node()).putLong(attributes.size()).putLong(attributes.sectors());
        out.putLong(seconds).putLong(seconds).putLong(seconds);
        out.putInt(nanoseconds).putInt(nanoseconds).putInt(nanoseconds);
        out.putInt(attributes.mode()).putInt(attributes.links()).putInt(uid).putInt(gid);
        out.putInt(0).putInt(Attributes.BLOCK_SIZE).putInt(0);
    }
}
