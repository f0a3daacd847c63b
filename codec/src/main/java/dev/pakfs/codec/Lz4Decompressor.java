package dev.pakfs.codec;

import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Decodes one raw LZ4 block, with no frame and no size prefix. */
final class Lz4Decompressor implements Decompressor {
    private final LZ4SafeDecompressor decompressor =
            LZ4Factory.fastestInstance().safeDecompressor();

    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {
        int size = plain.remaining();
        int decoded;
        try {
            decoded = decompressor.decompress(
                    stored, stored.position(), stored.remaining(), plain, plain.position(), size);
        } catch (LZ4Exception e) {
            throw new CorruptDataException("LZ4: the stream is malformed", e);
        }
        if (decoded != size) {
            throw CorruptDataException.wrongSize(Codec.LZ4, size);
        }
    }
}
