package dev.pakfs.remote.store;

import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The index of a pack, which is an object that holds values end to end. Each row has a value's key and length. The
 * pack's name is the SHA-256 of its index, so no row can be added once the name has been asked for.
 */
public final class PackIndex {
    static final int ROW = ContentHashes.BYTES + Integer.BYTES;

    private byte[] index;
    private int[] offsets;
    private int count;
    private @Nullable String name;

    public PackIndex() {
        index = new byte[64 * ROW];
        offsets = new int[65];
    }

    public PackIndex(String name, byte[] index) {
        this.name = name;
        this.index = index;
        this.count = index.length / ROW;
        this.offsets = new int[count + 1];
        for (int row = 0; row < count; row++) {
            offsets[row + 1] = offsets[row] + ByteReader.i32(index, row * ROW + ContentHashes.BYTES);
        }
    }

    /** Adds a value, and gives the number of its row. */
    int add(byte[] key, int length) {
        if (name != null) {
            throw new IllegalStateException("the pack is complete");
        } else if (count + 1 == offsets.length) {
            index = Arrays.copyOf(index, 2 * count * ROW);
            offsets = Arrays.copyOf(offsets, 2 * count + 1);
        }
        System.arraycopy(new ByteWriter().bytes(key).i32(length).toArray(), 0, index, count * ROW, ROW);
        offsets[count + 1] = offsets[count] + length;
        return count++;
    }

    public String name() {
        if (name == null) {
            name = ContentHashes.hex(ContentHashes.sha256(index()));
        }
        return name;
    }

    byte[] index() {
        return Arrays.copyOf(index, count * ROW);
    }

    int count() {
        return count;
    }

    int size() {
        return offsets[count];
    }

    int offset(int row) {
        return offsets[row];
    }

    byte[] key(int row) {
        return Arrays.copyOfRange(index, row * ROW, row * ROW + ContentHashes.BYTES);
    }
}
