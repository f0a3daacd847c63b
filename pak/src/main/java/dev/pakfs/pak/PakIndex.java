package dev.pakfs.pak;

import dev.pakfs.codec.AesKey;
import dev.pakfs.vfs.tree.EntryNames;
import org.jspecify.annotations.Nullable;

/**
 * What a pak's indexes say.
 *
 * @param hashed present if the pak has no full directory index
 * @param key the key that decrypted the index, if it is encrypted
 * @param unread the path hash index, if it was skipped because the directory index has all the paths
 * @param hasStrayBlockCounts see {@link LegacyIndex}
 */
record PakIndex(
        EntryNames names,
        EntryTable entries,
        @Nullable HashedNames hashed,
        @Nullable AesKey key,
        @Nullable IndexPart unread,
        boolean hasStrayBlockCounts) {}
