package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.vfs.tree.ChunkId;
import org.jspecify.annotations.Nullable;

/**
 * One file that is to be written.
 *
 * @param chunkId null if it goes into the pak
 * @param encrypt for a pak, whose files may differ in that
 */
record PlannedFile(BuildFile item, @Nullable ChunkId chunkId, boolean compress, boolean encrypt) {}
