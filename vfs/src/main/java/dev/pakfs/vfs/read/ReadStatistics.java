package dev.pakfs.vfs.read;

/**
 * What a dispatcher has done so far.
 *
 * @param cacheHits blocks that a read found in the cache
 * @param cacheMisses blocks that a read had to decode itself
 * @param bytesRead stored bytes fetched, in {@code storageReads} reads
 */
public record ReadStatistics(
        long cacheSize,
        long cacheUsed,
        long cacheHits,
        long cacheMisses,
        long storageReads,
        long bytesRead,
        long blocksDecoded,
        long bytesDecoded) {}
