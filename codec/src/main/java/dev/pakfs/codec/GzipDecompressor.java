package dev.pakfs.codec;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** One RFC 1952 member a block. The JDK's own reader of these is a stream, which would copy each block twice. */
final class GzipDecompressor implements Decompressor {
    private static final int HEADER_CRC = 2;
    private static final int EXTRA = 4;
    private static final int NAME = 8;
    private static final int COMMENT = 16;

    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();

    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {
        ByteBuffer in = stored.slice().order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer written = plain.slice();
        try {
            skipHeader(in);
            ZlibDecompressor.inflate(inflater, Codec.GZIP, in, plain);
            crc.reset();
            crc.update(written);
            if (in.getInt() != (int) crc.getValue() || in.getInt() != written.limit()) {
                throw new CorruptDataException("Gzip: incorrect data check");
            }
        } catch (BufferUnderflowException e) {
            throw new CorruptDataException("Gzip: the stream is cut short");
        }
    }

    private static void skipHeader(ByteBuffer in) {
        if (in.getShort() != (short) 0x8B1F || in.get() != Deflater.DEFLATED) {
            throw new CorruptDataException("Gzip: incorrect header");
        }
        int flags = in.get();
        skip(in, 6);
        if ((flags & EXTRA) != 0) {
            skip(in, Short.toUnsignedInt(in.getShort()));
        }
        for (int texts = Integer.bitCount(flags & (NAME | COMMENT)); texts > 0; ) {
            if (in.get() == 0) {
                texts--;
            }
        }
        if ((flags & HEADER_CRC) != 0) {
            skip(in, 2);
        }
    }

    private static void skip(ByteBuffer in, int count) {
        in.position(Math.min(in.limit(), in.position() + count));
    }

    @Override
    public void close() {
        inflater.end();
    }
}
