package dev.pakfs.patch;

import dev.pakfs.vfs.ChunkId;
import org.jspecify.annotations.Nullable;

/**
 * One file that is to be written.
 *
 * @param chunkId null if it goes into the pak
 * @param encrypt for a pak, whose files may differ in that
 */
record Parcel(Item item, @Nullable ChunkId chunkId, boolean compress, boolean encrypt) {}
