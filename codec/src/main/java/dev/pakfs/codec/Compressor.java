package dev.pakfs.codec;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;

/** Encodes blocks for one codec. Threads may share it. */
public record Compressor(Codec codec, UnaryOperator<byte[]> encoder) {
    private static final int DEFLATE_LEVEL = 6;
    private static final int ZSTD_LEVEL = 3;
    private static final int BUFFER = 1 << 14;

    /** The codec at its usual level, with the same bytes on every machine. */
    public static Compressor of(Codec codec) {
        return isDeflate(codec) ? jdk(codec, DEFLATE_LEVEL) : of(codec, codec == Codec.ZSTD ? ZSTD_LEVEL : 1);
    }

    /** The fastest encoder that the machine has, at a level from 1 to {@link #maxLevel}. */
    public static Compressor of(Codec codec, int level) {
        if (codec == Codec.NONE) {
            return new Compressor(codec, plain -> plain);
        } else if (isDeflate(codec)) {
            return Libdeflate.encoder(codec, level)
                    .map(encoder -> new Compressor(codec, encoder))
                    .orElseGet(() -> jdk(codec, level));
        } else if (codec == Codec.ZSTD) {
            return new Compressor(codec, plain -> Zstd.compress(plain, level));
        } else if (codec == Codec.LZ4) {
            LZ4Factory lz4 = LZ4Factory.fastestInstance();
            return new Compressor(codec, (level == 1 ? lz4.fastCompressor() : lz4.highCompressor(level))::compress);
        }
        throw new IllegalArgumentException("there is no encoder for " + codec);
    }

    /** 0 if the codec has no levels, or no encoder. */
    public static int maxLevel(Codec codec) {
        return isDeflate(codec) ? 9 : codec == Codec.ZSTD ? 22 : codec == Codec.LZ4 ? 12 : 0;
    }

    public byte[] compress(byte[] plain) {
        return encoder.apply(plain);
    }

    private static boolean isDeflate(Codec codec) {
        return codec == Codec.ZLIB || codec == Codec.GZIP;
    }

    private static Compressor jdk(Codec codec, int level) {
        return new Compressor(codec, plain -> {
            var stored = new ByteArrayOutputStream(plain.length / 2);
            try (var out = codec == Codec.GZIP ? new Gzip(stored, level) : new Zlib(stored, level)) {
                out.write(plain);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return stored.toByteArray();
        });
    }

    private static final class Gzip extends GZIPOutputStream {
        Gzip(OutputStream out, int level) throws IOException {
            super(out, BUFFER);
            def.setLevel(level);
        }
    }

    private static final class Zlib extends DeflaterOutputStream {
        Zlib(OutputStream out, int level) {
            super(out, new Deflater(level), BUFFER);
        }

        @Override
        public void close() throws IOException {
            super.close();
            def.end();
        }
    }
}
