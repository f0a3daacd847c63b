package dev.pakfs.vfs.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.ObjectHashSet;
import dev.pakfs.vfs.io.ByteWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/**
 * Remembers where a writer stored each content, so that an equal file can share it. Identity and record lie in one
 * array, since a container may hold millions of files.
 */
public final class EqualFiles {
    // Each row is the length of an identity in one byte, that identity, and the writer's record.
    private final ObjectHashSet<byte[]> rows = new ObjectHashSet<>() {
        @Override
        protected int hashKey(byte[] row) {
            return BitMixer.mixPhi(identityIn(row).hashCode());
        }

        @Override
        protected boolean equals(Object first, Object second) {
            return identityIn((byte[]) first).equals(identityIn((byte[]) second));
        }
    };

    /** The record of an earlier file with this {@link EncodedFile#identity}, if there is one. */
    public Optional<byte[]> find(String identity) {
        int index = rows.indexOf(row(identity, new byte[0]));
        return rows.indexExists(index)
                ? Optional.of(rows.indexGet(index))
                        .map(row -> Arrays.copyOfRange(row, 1 + identity.length(), row.length))
                : Optional.empty();
    }

    /** An identity has at most 127 characters, all of Latin-1. */
    public void add(String identity, byte[] record) {
        rows.add(row(identity, record));
    }

    /** Frees the memory, for the writer to build its index in. */
    public void clear() {
        rows.release();
    }

    private static byte[] row(String identity, byte[] record) {
        return new ByteWriter()
                .u8(identity.length())
                .bytes(identity.getBytes(ISO_8859_1))
                .bytes(record)
                .toArray();
    }

    private static ByteBuffer identityIn(byte[] row) {
        return ByteBuffer.wrap(row, 1, row[0]);
    }
}
