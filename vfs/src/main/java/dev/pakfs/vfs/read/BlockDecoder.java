package dev.pakfs.vfs.read;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.CorruptDataException;
import dev.pakfs.codec.Decompressor;
import dev.pakfs.codec.Decompressors;
import dev.pakfs.codec.Decrypter;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fetches, decrypts and decodes for one thread at a time, in buffers that it keeps. */
final class BlockDecoder implements AutoCloseable {
    private final Decompressors decompressors;
    private @Nullable Decrypter decrypter;
    private ByteBuffer stored = ByteBuffer.allocateDirect(0);
    private ByteBuffer plain = ByteBuffer.allocateDirect(0);
    private long fetchedFrom;

    BlockDecoder(Supplier<Decompressor> oodle) {
        decompressors = new Decompressors(oodle);
    }

    /** Reads the stored bytes of adjoining blocks in one go, and says how many there were. */
    int fetch(List<Block> run) throws PakfsException {
        Block first = run.get(0);
        int length = (int) (run.get(run.size() - 1).end() - first.position());
        stored = sized(stored, length);
        fetchedFrom = first.position();
        first.storage().read(fetchedFrom, stored);
        return length;
    }

    /** A buffer for one block, valid until the next call. */
    ByteBuffer scratch(int size) {
        plain = sized(plain, size);
        return plain;
    }

    /** Decodes a fetched block, once, into the remaining bytes of a direct buffer, and leaves its position. */
    void decode(Block block, ByteBuffer into) throws PakfsException {
        int start = (int) (block.position() - fetchedFrom);
        stored.clear().position(start).limit(start + block.paddedSize());
        if (block.encryption() != null) {
            if (decrypter == null) {
                decrypter = new Decrypter();
            }
            decrypter.decrypt(block.encryption(), stored);
        }
        int position = into.position();
        try {
            stored.limit(start + block.storedSize());
            if (block.codec() == Codec.NONE) {
                into.put(stored);
            } else {
                decompressors.of(block.codec()).decompress(stored, into);
            }
        } catch (CorruptDataException e) {
            String name = block.storage().name();
            throw e.isUnsupported()
                    ? PakfsException.unsupported(name, String.valueOf(e.getMessage()))
                    : PakfsException.damaged(
                            name, "the block at byte " + block.position() + " is damaged (" + e.getMessage() + ")");
        } finally {
            into.position(position);
        }
    }

    private static ByteBuffer sized(ByteBuffer buffer, int size) {
        ByteBuffer large = buffer.capacity() >= size
                ? buffer
                : ByteBuffer.allocateDirect(Math.max(1 << 16, Integer.highestOneBit(size - 1) << 1));
        return large.clear().limit(size);
    }

    @Override
    public void close() {
        decompressors.close();
        if (decrypter != null) {
            decrypter.close();
        }
    }
}
