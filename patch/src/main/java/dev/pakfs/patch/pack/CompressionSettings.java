package dev.pakfs.patch.pack;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.patch.inventory.ContainerFormat;
import java.util.HashSet;
import java.util.Set;

/**
 * How blocks are made.
 *
 * @param codec for blocks that must be compressed anew
 * @param kept blocks in these codecs are copied as they are stored
 */
public record CompressionSettings(Codec codec, int level, Set<Codec> kept, int blockSize) {
    /** Zlib gets its highest level: a shipped build is compressed once and downloaded often, and the store keeps the result. */
    static int defaultLevel(Codec codec) {
        return codec == Codec.ZSTD ? 3 : codec == Codec.LZ4 ? 1 : Compressor.maxLevel(codec);
    }

    /** The settings for a container that goes with others of this format. */
    public static CompressionSettings following(ContainerFormat format) {
        Codec codec = format.writableCodec();
        Set<Codec> kept = new HashSet<>(format.codecs());
        kept.add(codec);
        return new CompressionSettings(codec, defaultLevel(codec), kept, format.blockSize());
    }
}
