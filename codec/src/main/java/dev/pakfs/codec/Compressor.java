package dev.pakfs.codec;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;

/** Encodes blocks for one codec. It keeps no state, so threads may share it. */
public record Compressor(Codec codec, UnaryOperator<byte[]> encoder) {
    private static final int ZSTD_LEVEL = 3;

    /** The codec at its usual level. */
    public static Compressor of(Codec codec) {
        if (codec == Codec.NONE) {
            return new Compressor(codec, plain -> plain);
        } else if (codec == Codec.ZLIB || codec == Codec.GZIP) {
            return new Compressor(codec, plain -> deflate(plain, codec == Codec.GZIP));
        } else if (codec == Codec.ZSTD) {
            return new Compressor(codec, plain -> Zstd.compress(plain, ZSTD_LEVEL));
        } else if (codec == Codec.LZ4) {
            return new Compressor(codec, LZ4Factory.fastestInstance().fastCompressor()::compress);
        }
        throw new IllegalArgumentException("there is no encoder for " + codec);
    }

    public byte[] compress(byte[] plain) {
        return encoder.apply(plain);
    }

    private static byte[] deflate(byte[] plain, boolean gzip) {
        var stored = new ByteArrayOutputStream(plain.length / 2);
        try (OutputStream out = gzip ? new GZIPOutputStream(stored) : new DeflaterOutputStream(stored)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return stored.toByteArray();
    }
}
