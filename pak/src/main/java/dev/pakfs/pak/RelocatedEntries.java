package dev.pakfs.pak;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Maps old to new locations of encoded entries, and updates the path hash and directory indexes that hold them. */
final class RelocatedEntries {
    private final IntIntHashMap newLocations = new IntIntHashMap();

    void add(int from, int to) {
        newLocations.put(from, to);
    }

    /** Updates a path hash index in place, and gives its bytes. */
    byte[] inHashIndex(ByteReader in) throws PakfsException {
        for (int count = in.count(12); count > 0; count--) {
            in.skip(8);
            move(in, 1);
        }
        return in.remaining() == 0 ? in.data() : inMap(in);
    }

    /** Updates a full directory index in place, and gives its bytes. */
    byte[] inDirectory(ByteReader in, PakVersion version) throws PakfsException {
        if (!version.has(PakVersion.Feature.FLAT_DIRECTORY) || !FlatDirectory.starts(in.data())) {
            return inMap(in);
        }
        in.skip(4);
        long folders = in.i32();
        int files = in.i32();
        int interval = in.i32();
        in.skip(8);
        int hashes = in.i32();
        in.skip(4 + 8L * hashes);
        move(in, hashes);
        in.skip(4 * ((folders + interval - 1) / interval + 1 + folders + 1 + files + 1));
        move(in, files);
        return in.data();
    }

    private byte[] inMap(ByteReader in) throws PakfsException {
        for (int folders = in.count(8); folders > 0; folders--) {
            skipName(in);
            for (int files = in.count(8); files > 0; files--) {
                skipName(in);
                move(in, 1);
            }
        }
        return in.data();
    }

    private static void skipName(ByteReader in) throws PakfsException {
        long length = in.i32();
        in.skip(length < 0 ? -2 * length : length);
    }

    private void move(ByteReader in, int count) throws PakfsException {
        for (int i = 0; i < count; i++) {
            int location = in.i32();
            // The others are full entries, which keep their numbers, and delete records.
            if (location >= 0 && location != Integer.MAX_VALUE) {
                if (!newLocations.containsKey(location)) {
                    throw in.fail("a path points into the middle of an entry");
                }
                ByteBuffer.wrap(in.data())
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(in.position() - 4, newLocations.get(location));
            }
        }
    }
}
