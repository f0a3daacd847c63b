package dev.pakfs.codec;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;

/** Decodes a block that is one Zstandard frame. */
final class ZstdDecompressor implements Decompressor {
    private final ZstdDecompressCtx context = new ZstdDecompressCtx();

    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {
        int size = plain.remaining();
        int decoded;
        try {
            decoded = context.decompressDirectByteBuffer(
                    plain, plain.position(), size, stored, stored.position(), stored.remaining());
        } catch (ZstdException e) {
            throw new CorruptDataException("Zstd: " + e.getMessage(), e);
        }
        if (decoded != size) {
            throw CorruptDataException.wrongSize(Codec.ZSTD, size);
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
