package dev.pakfs.iostore;

import dev.pakfs.vfs.ByteReader;
import dev.pakfs.vfs.ByteWriter;
import java.util.Map;

/** The chunk that lists a container's packages. The engine sees no package that it omits. */
final class ContainerHeader {
    static final int NEWEST = 5;

    private static final int MAGIC = 0x496F436E;
    private static final long NAME_HASH_ALGORITHM = 0xC1640000L;

    private ContainerHeader() {}

    /** Whether a header that starts with these 8 bytes is of a version that we know. UE4's starts with the id. */
    static boolean isKnown(byte[] start, long containerId) {
        int version = ByteReader.i32(start, 4);
        return ByteReader.i32(start, 0) == MAGIC
                ? version >= 0 && version <= NEWEST
                : ByteReader.i64(start, 0) == containerId;
    }

    /**
     * The header of packages that import nothing, in the form of the last engine that wrote this TOC version.
     *
     * @param packages each package's id and the size of its chunk, in unsigned order
     */
    static byte[] write(TocVersion toc, long containerId, Map<Long, Long> packages) {
        var out = new ByteWriter();
        if (ChunkTypes.usualFor(toc) == ChunkTypes.UE4) {
            out.i64(containerId)
                    .i32(packages.size())
                    .i32(0)
                    .i32(8)
                    .i64(NAME_HASH_ALGORITHM)
                    .i32(packages.size());
            packages.keySet().forEach(out::i64);
            out.i32(32 * packages.size());
            packages.values().forEach(size -> out.i64(size).zeros(24));
            // No cultures and no redirects.
            return out.zeros(8).toArray();
        }
        boolean newest = toc.has(TocVersion.Feature.SHORT_METAS);
        out.i32(MAGIC).i32(newest ? NEWEST : 3).i64(containerId).i32(packages.size());
        packages.keySet().forEach(out::i64);
        out.i32(16 * packages.size()).zeros(16 * packages.size());
        // No optional packages, names, localized packages or redirects.
        out.zeros(20);
        if (newest) {
            // The soft references follow their own offset and size, and say "absent".
            out.i64(out.size() + 16L).i64(4).i32(0);
        }
        return out.toArray();
    }
}
