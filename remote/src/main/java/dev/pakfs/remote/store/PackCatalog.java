package dev.pakfs.remote.store;

import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.vfs.io.ByteReader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the pack that holds a key. A store has millions of keys, so this is a hash table in arrays that points into the indexes. */
final class PackCatalog {
    private @Nullable PackIndex[] packs = new PackIndex[1 << 10];
    private int[] rows = new int[packs.length];
    private int used;

    Optional<PackFolder.Place> find(byte[] key) {
        int slot = slot(key);
        PackIndex pack = packs[slot];
        return pack == null ? Optional.empty() : Optional.of(new PackFolder.Place(pack, rows[slot]));
    }

    /** If several packs hold a key, the one that was added first is used. */
    void add(PackIndex pack, int row) {
        int slot = slot(pack.key(row));
        if (packs[slot] == null) {
            packs[slot] = pack;
            rows[slot] = row;
            if (++used > packs.length / 4 * 3) {
                grow();
            }
        }
    }

    private int slot(byte[] key) {
        long mixed =
                (ByteReader.i64(key, 0) ^ ByteReader.i64(key, ContentHashes.BYTES - Long.BYTES)) * 0x9E3779B97F4A7C15L;
        int slot = (int) (mixed >>> 33) & (packs.length - 1);
        for (PackIndex pack; (pack = packs[slot]) != null && !pack.hasKey(rows[slot], key); ) {
            slot = (slot + 1) & (packs.length - 1);
        }
        return slot;
    }

    private void grow() {
        @Nullable PackIndex[] oldPacks = packs;
        int[] oldRows = rows;
        packs = new PackIndex[2 * oldPacks.length];
        rows = new int[packs.length];
        used = 0;
        for (int slot = 0; slot < oldPacks.length; slot++) {
            PackIndex pack = oldPacks[slot];
            if (pack != null) {
                add(pack, oldRows[slot]);
            }
        }
    }
}
