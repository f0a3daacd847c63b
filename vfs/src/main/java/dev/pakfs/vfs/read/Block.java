package dev.pakfs.vfs.read;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The unit of compression, encryption and caching. Equal blocks decode to equal bytes, so a block is its own key in
 * the cache.
 *
 * @param storedSize without the cipher's padding
 * @param size decoded
 */
public record Block(
        Storage storage,
        long position,
        int storedSize,
        int size,
        Codec codec,
        @Nullable Encryption encryption) {

    /** How many bytes to fetch, with the cipher's padding. */
    int paddedSize() {
        return encryption == null ? storedSize : Encryption.padded(storedSize);
    }

    long end() {
        return position + paddedSize();
    }

    /** Whether one storage read can fetch both, with at most padding in between. */
    boolean adjoins(Block next) {
        return storage.equals(next.storage) && next.position >= end() && next.position - end() < Encryption.UNIT;
    }

    // Written out, as the generated ones take a cold JVM tens of milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Block that
                && position == that.position
                && storedSize == that.storedSize
                && size == that.size
                && storage.equals(that.storage)
                && codec.equals(that.codec)
                && Objects.equals(encryption, that.encryption);
    }

    @Override
    public int hashCode() {
        return (int) ((position * 0x9E3779B97F4A7C15L) >>> 32) + storage.hashCode();
    }
}
