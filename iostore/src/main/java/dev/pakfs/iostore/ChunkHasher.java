package dev.pakfs.iostore;

import dev.pakfs.codec.Blake3;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.write.EncodedFile;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Hashes a chunk block by block while it is written. */
final class ChunkHasher {
    private final EncodedFile packed;
    private final @Nullable MessageDigest sha1;
    private final Blake3 blake3 = new Blake3();
    private boolean hasAllParts = true;

    ChunkHasher(EncodedFile packed, ChunkHash algorithm) {
        this.packed = packed;
        this.sha1 = algorithm == ChunkHash.SHA1 ? Sha1.newDigest() : null;
    }

    void add(EncodedFile.Piece piece) {
        if (sha1 != null) {
            Sha1.update(sha1, piece.plain(), piece.plain().length);
        } else if (piece.hashPart() != null) {
            blake3.add(piece.hashPart());
        } else {
            hasAllParts = false;
        }
    }

    byte[] finish() throws PakfsException {
        if (sha1 != null) {
            return sha1.digest();
        }
        return hasAllParts
                ? blake3.finish(Sha1.BYTES)
                : ChunkHash.BLAKE3.of(new Content() {
                    @Override
                    public long size() {
                        return packed.size();
                    }

                    @Override
                    public void read(long position, ByteBuffer into) throws PakfsException {
                        into.put(packed.reread(position, into.remaining()));
                    }
                });
    }
}
