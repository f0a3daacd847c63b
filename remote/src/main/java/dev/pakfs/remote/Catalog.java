package dev.pakfs.remote;

import dev.pakfs.vfs.ByteReader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which pack holds a key. A store has millions, so this is a hash table in arrays that points into the indexes. */
final class Catalog {
    private @Nullable Pack[] packs = new Pack[1 << 10];
    private int[] rows = new int[packs.length];
    private int used;

    Optional<Packs.Place> find(byte[] key) {
        int slot = slot(key);
        Pack pack = packs[slot];
        return pack == null ? Optional.empty() : Optional.of(new Packs.Place(pack, rows[slot]));
    }

    /** The first place of a key stays. */
    void add(Pack pack, int row) {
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
        long mixed = (ByteReader.i64(key, 0) ^ ByteReader.i64(key, Hashes.BYTES - Long.BYTES)) * 0x9E3779B97F4A7C15L;
        int slot = (int) (mixed >>> 33) & (packs.length - 1);
        for (Pack pack; (pack = packs[slot]) != null && !pack.hasKey(rows[slot], key); ) {
            slot = (slot + 1) & (packs.length - 1);
        }
        return slot;
    }

    private void grow() {
        @Nullable Pack[] oldPacks = packs;
        int[] oldRows = rows;
        packs = new Pack[2 * oldPacks.length];
        rows = new int[packs.length];
        used = 0;
        for (int slot = 0; slot < oldPacks.length; slot++) {
            Pack pack = oldPacks[slot];
            if (pack != null) {
                add(pack, oldRows[slot]);
            }
        }
    }
}
