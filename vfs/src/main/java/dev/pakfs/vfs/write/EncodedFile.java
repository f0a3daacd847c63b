package dev.pakfs.vfs.write;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file on its way into a container, cut at the container's block size. A writer takes every piece once, in order. */
public interface EncodedFile {
    /**
     * One block. It may have grown, and what to do then is up to the format.
     *
     * @param hashPart its part of the file's BLAKE3 hash, if that is known already
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Piece(byte[] plain, byte[] stored, Codec codec, byte @Nullable [] hashPart) {}

    long size();

    Piece next() throws PakfsException;

    /** The plain bytes once more, for a file that has to be stored as it is after all. */
    byte[] reread(long position, int length) throws PakfsException;

    /** After the last piece: a value that only files of equal content have. Empty keeps a file from being shared. */
    default Optional<String> identity() {
        return Optional.empty();
    }

    /** Compresses on the writer's own thread. */
    static EncodedFile of(Content content, Compressor compressor, int blockSize) {
        return new EncodedFile() {
            private long done;

            @Override
            public long size() {
                return content.size();
            }

            @Override
            public Piece next() throws PakfsException {
                byte[] plain = content.bytes(done, (int) Math.min(blockSize, size() - done));
                done += plain.length;
                return new Piece(plain, compressor.compress(plain), compressor.codec(), null);
            }

            @Override
            public byte[] reread(long position, int length) throws PakfsException {
                return content.bytes(position, length);
            }
        };
    }
}
