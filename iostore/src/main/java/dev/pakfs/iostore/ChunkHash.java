package dev.pakfs.iostore;

import dev.pakfs.codec.Blake3;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;

/** The two algorithms by which a chunk's plain content is hashed, both to 20 bytes. */
public enum ChunkHash {
    SHA1,
    BLAKE3;

    public static ChunkHash usualFor(TocVersion version) {
        return version.has(TocVersion.Feature.PERFECT_HASH) ? BLAKE3 : SHA1;
    }

    ChunkHash other() {
        return this == SHA1 ? BLAKE3 : SHA1;
    }

    public byte[] of(Content content) throws PakfsException {
        if (this == SHA1) {
            return Sha1.of(content);
        }
        var hash = new Blake3();
        long[] position = {0};
        content.forEachPiece((bytes, length) -> {
            hash.add(Blake3.part(bytes, length, position[0]));
            position[0] += length;
        });
        return hash.finish(Sha1.BYTES);
    }
}
