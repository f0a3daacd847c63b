package dev.pakfs.pak;

import dev.pakfs.codec.AesKey;
import dev.pakfs.vfs.tree.EntryNames;
import org.jspecify.annotations.Nullable;

/**
 * What a pak's indexes say.
 *
 * @param hashed present if the pak has no full directory index
 * @param key the one that opened the index, if it is encrypted
 * @param unread the path hash index, where the names made it needless
 */
record PakIndex(
        EntryNames names,
        EntryTable entries,
        @Nullable HashedNames hashed,
        @Nullable AesKey key,
        @Nullable IndexPart unread) {}
