package dev.pakfs.pak;

import dev.pakfs.vfs.tree.Names;

/** The hash by which a pak of version 10 or later finds a path. */
record PathHash(PakVersion version, long seed) {
    private static final long BASIS = 0xCBF29CE484222325L;
    private static final long PRIME = 0x100000001B3L;

    /** FNV-1a of the lower-cased path below the mount point, in UTF-16LE. Version 10 has the constants swapped. */
    long of(String path) {
        boolean correct = version.has(PakVersion.Feature.CORRECT_FNV);
        long hash = (correct ? BASIS : PRIME) + seed;
        long prime = correct ? PRIME : BASIS;
        String folded = Names.fold(path);
        for (int i = 0; i < folded.length(); i++) {
            hash = (hash ^ (folded.charAt(i) & 0xFF)) * prime;
            hash = (hash ^ (folded.charAt(i) >>> 8)) * prime;
        }
        return hash;
    }
}
