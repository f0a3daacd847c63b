package dev.pakfs.iostore;

import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Sha1;
import org.apache.commons.codec.digest.Blake3;

/** The two algorithms by which a chunk's plain content is hashed, both to 20 bytes. */
enum ChunkHash {
    SHA1,
    BLAKE3;

    static ChunkHash usualFor(TocVersion version) {
        return version.has(TocVersion.Feature.PERFECT_HASH) ? BLAKE3 : SHA1;
    }

    ChunkHash other() {
        return this == SHA1 ? BLAKE3 : SHA1;
    }

    byte[] of(Content content) throws PakfsException {
        if (this == SHA1) {
            return Sha1.of(content);
        }
        Blake3 hash = Blake3.initHash();
        content.forEachPiece((bytes, length) -> hash.update(bytes, 0, length));
        return hash.doFinalize(Sha1.BYTES);
    }
}
