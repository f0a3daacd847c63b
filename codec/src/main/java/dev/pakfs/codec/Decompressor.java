package dev.pakfs.codec;

import java.nio.ByteBuffer;

/** Decodes the blocks of one codec. It keeps state between calls, so it serves one thread at a time. */
public interface Decompressor extends AutoCloseable {
    /**
     * Decodes the remaining bytes of {@code stored} into exactly the remaining bytes of {@code plain}. Both buffers
     * are direct. Their positions are undefined afterwards, and no byte outside those ranges is touched.
     *
     * @throws CorruptDataException if the stream is damaged, unsupported or of another size
     */
    void decompress(ByteBuffer stored, ByteBuffer plain);

    @Override
    default void close() {}
}
