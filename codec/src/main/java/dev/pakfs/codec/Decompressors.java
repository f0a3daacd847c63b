package dev.pakfs.codec;

import java.util.IdentityHashMap;
import java.util.function.Supplier;

/** One thread's decompressors, each made when its codec is first met. */
public final class Decompressors implements AutoCloseable {
    private final Supplier<Decompressor> oodle;
    private final IdentityHashMap<Codec, Decompressor> byCodec = new IdentityHashMap<>();

    /** The caller supplies the Oodle decoder, because the user may name a native library for it. */
    public Decompressors(Supplier<Decompressor> oodle) {
        this.oodle = oodle;
    }

    public Decompressor of(Codec codec) {
        return byCodec.computeIfAbsent(codec, this::create);
    }

    private Decompressor create(Codec codec) {
        if (codec == Codec.ZLIB || codec == Codec.GZIP) {
            return Libdeflate.orJdk(codec);
        } else if (codec == Codec.ZSTD) {
            return new ZstdDecompressor();
        } else if (codec == Codec.LZ4) {
            return new Lz4Decompressor();
        } else if (codec == Codec.OODLE) {
            return oodle.get();
        }
        throw CorruptDataException.unsupported("the compression method \"" + codec + "\" is not supported");
    }

    @Override
    public void close() {
        byCodec.values().forEach(Decompressor::close);
        byCodec.clear();
    }
}
