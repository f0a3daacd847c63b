package dev.pakfs.iostore;

import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.TaskPool;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The signatures inside a {@code .utoc}: one of its header, and one of a table with the SHA-1 of each block as it lies in
 * the {@code .ucas}, padding included. Nothing covers the blocks' positions.
 */
@SuppressWarnings("ArrayRecordComponent")
record TocSignature(byte[] ofHeader, byte[] ofBlocks, byte[] blockHashes) {

    static TocSignature of(byte[] header, byte[] blockHashes, SigningKey key) {
        return new TocSignature(key.sign(Sha1.of(header)), key.sign(Sha1.of(blockHashes)), blockHashes);
    }

    static TocSignature read(ByteReader in) throws PakfsException {
        int size = in.count(2);
        return new TocSignature(in.bytes(size), in.bytes(size), in.bytes(in.remaining()));
    }

    void write(ByteWriter out) {
        out.i32(ofHeader.length).bytes(ofHeader).bytes(ofBlocks).bytes(blockHashes);
    }

    /** The key among these that made both signatures. */
    Optional<SigningKey> signer(byte[] header, List<SigningKey> keys) {
        return keys.stream()
                .filter(key -> Arrays.equals(key.recover(ofHeader), Sha1.of(header))
                        && Arrays.equals(key.recover(ofBlocks), Sha1.of(blockHashes)))
                .findFirst();
    }

    void verifyBlocks(Toc toc, Partitions partitions) throws PakfsException {
        TaskPool.forEach(toc.blockCount(), TaskPool.CORES, number -> {
            BlockEntry block = toc.block(number);
            Storage file = partitions.file(toc.partitionOf(block));
            if (file == null) {
                throw toc.damaged("block " + number + " lies in no partition");
            }
            byte[] hash = Sha1.of(file.range(toc.offsetOf(block), Encryption.padded(block.storedSize())));
            if (!Arrays.equals(hash, 0, Sha1.BYTES, blockHashes, number * Sha1.BYTES, (number + 1) * Sha1.BYTES)) {
                throw PakfsException.damaged(
                        file.name(), "the block at byte " + toc.offsetOf(block) + " does not match its signed hash");
            }
        });
    }
}
