package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.vfs.tree.ChunkId;
import org.jspecify.annotations.Nullable;

/**
 * One file that is to be written.
 *
 * @param file the file to read, which is the input's {@link PackInput#storedCopy}
 * @param chunkId null if the file goes into the pak
 * @param encrypt applies only in a pak, which may encrypt some files and not others
 */
record PlannedFile(BuildFile file, @Nullable ChunkId chunkId, boolean compress, boolean encrypt) {}
