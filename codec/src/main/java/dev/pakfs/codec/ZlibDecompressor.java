package dev.pakfs.codec;

import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** One RFC 1950 stream a block, through the JDK. */
final class ZlibDecompressor implements Decompressor {
    private final Inflater inflater = new Inflater();

    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {
        inflate(inflater, Codec.ZLIB, stored, plain);
    }

    /** Runs the stream to its end, so that its checksum is checked too. */
    static void inflate(Inflater inflater, Codec codec, ByteBuffer stored, ByteBuffer plain) {
        int size = plain.remaining();
        inflater.reset();
        inflater.setInput(stored);
        try {
            inflater.inflate(plain);
            boolean tooLong = !inflater.finished() && inflater.inflate(new byte[1]) > 0;
            if (tooLong || plain.hasRemaining() || !inflater.finished()) {
                throw CorruptDataException.wrongSize(codec, size);
            }
        } catch (DataFormatException e) {
            throw new CorruptDataException(codec + ": " + e.getMessage());
        }
    }

    @Override
    public void close() {
        inflater.end();
    }
}
