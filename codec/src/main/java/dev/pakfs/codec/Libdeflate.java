package dev.pakfs.codec;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Zlib or gzip through the machine's libdeflate, which decodes a whole block about twice as fast as the JDK. */
final class Libdeflate implements Decompressor {
    private static final @Nullable SystemLibrary LIBRARY = SystemLibrary.open("libdeflate.so.0");
    private static final int BAD_DATA = 1;

    private final Codec codec;
    private final SystemLibrary.Function decompress;
    private final SystemLibrary.Function free;
    private final long state;

    private Libdeflate(SystemLibrary library, Codec codec) {
        this.codec = codec;
        this.decompress =
                library.function(codec == Codec.GZIP ? "libdeflate_gzip_decompress" : "libdeflate_zlib_decompress");
        this.free = library.function("libdeflate_free_decompressor");
        this.state = library.function("libdeflate_alloc_decompressor").call(0);
        if (state == 0) {
            throw new OutOfMemoryError("libdeflate");
        }
    }

    /** The JDK's decoder if the library is missing. */
    static Decompressor orJdk(Codec codec) {
        if (LIBRARY != null) {
            return new Libdeflate(LIBRARY, codec);
        }
        return codec == Codec.GZIP ? new GzipDecompressor() : new ZlibDecompressor();
    }

    /** Empty if the library is missing. */
    static Optional<UnaryOperator<byte[]>> encoder(Codec codec, int level) {
        return LIBRARY == null ? Optional.empty() : Optional.of(new LibdeflateEncoder(LIBRARY, codec, level));
    }

    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {
        // With a null pointer for the actual length, libdeflate fails unless the output is filled exactly.
        int result = (int) decompress.call(
                state,
                SystemLibrary.address(stored),
                stored.remaining(),
                SystemLibrary.address(plain),
                plain.remaining(),
                0);
        if (result == BAD_DATA) {
            throw new CorruptDataException(codec + ": the stream is malformed, or fails its checksum");
        } else if (result != 0) {
            throw CorruptDataException.wrongSize(codec, plain.remaining());
        }
    }

    @Override
    public void close() {
        free.call(state);
    }
}
