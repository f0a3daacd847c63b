package dev.pakfs.codec;

import java.util.IdentityHashMap;
import java.util.function.Supplier;

/** One thread's decompressors, each made when its codec is first met. */
public final class Decompressors implements AutoCloseable {
    private final Supplier<Decompressor> oodle;
    private final IdentityHashMap<Codec, Decompressor> made = new IdentityHashMap<>();

    /** Oodle comes from outside, since the user may bring a native library for it. */
    public Decompressors(Supplier<Decompressor> oodle) {
        this.oodle = oodle;
    }

    public Decompressor of(Codec codec) {
        Decompressor decompressor = made.get(codec);
        if (decompressor == null) {
            decompressor = make(codec);
            made.put(codec, decompressor);
        }
        return decompressor;
    }

    private Decompressor make(Codec codec) {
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
        made.values().forEach(Decompressor::close);
        made.clear();
    }
}
