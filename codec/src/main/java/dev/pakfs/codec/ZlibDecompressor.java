package dev.pakfs.codec;

import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Decodes a block that is one RFC 1950 stream, through the JDK. */
final class ZlibDecompressor implements Decompressor {
    private final Inflater inflater = new Inflater();

    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {

        int size = plain.remaining();
        inflater.reset();
        inflater.setInput(stored);
        try {
            inflater.inflate(plain);
            // Asking for one more byte runs the stream to its end, where its checksum is checked.
            boolean tooLong = !inflater.finished() && inflater.inflate(new byte[1]) > 0;
            if (tooLong || plain.hasRemaining() || !inflater.finished()) {
                throw CorruptDataException.wrongSize(Codec.ZLIB, size);
            }
        } catch (DataFormatException e) {
            throw new CorruptDataException("Zlib: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        inflater.end();
    }
}
