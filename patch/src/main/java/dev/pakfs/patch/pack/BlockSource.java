package dev.pakfs.patch.pack;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Block;
import dev.pakfs.vfs.read.Blocks;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.write.EncodedFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads one file for the threads that make its blocks. The file is opened once, when it is first needed. */
final class BlockSource implements AutoCloseable {
    private final PlannedFile planned;
    private final Entry entry;
    private final CompressionSettings compression;
    private final boolean keepsUncompressed;
    private @Nullable Content content;
    private @Nullable Blocks storedBlocks;

    /** {@code hasSameCodec} says whether the file's container uses a codec that the output keeps. */
    BlockSource(PlannedFile planned, CompressionSettings compression, boolean hasSameCodec) {
        this.planned = planned;
        this.entry = planned.file().entry();
        this.compression = compression;
        // A packer that had the same codec and still left the bytes uncompressed had its reasons.
        this.keepsUncompressed = hasSameCodec && canCopyBlocks();
    }

    PlannedFile planned() {
        return planned;
    }

    long size() {
        return entry.size();
    }

    byte[] read(long position, int length) throws PakfsException {
        BuildFile file = planned.file();
        try {
            return open().bytes(position, length);
        } catch (PakfsException e) {
            throw e.reading(file.path());
        }
    }

    /** Checks the source's hash where decoding would not notice damage, so that damage never gets a fresh checksum. */
    void verify() throws PakfsException {
        // A chunk that stays a chunk is compared with the hash that the writer makes, and zlib has its own checksum.
        boolean checkedAnyway =
                entry.isChunk() ? planned.chunkId() != null : planned.file().isLoose() || entry.codec() == Codec.ZLIB;
        try {
            if (!checkedAnyway) {
                entry.verify();
            }
        } catch (PakfsException e) {
            throw e.reading(planned.file().path());
        }
    }

    /** The block as its source stores it, or null if it must be compressed. Call it after {@link #read}. */
    EncodedFile.@Nullable Piece asStored(int index, byte[] plain) throws PakfsException {
        Block block = storedBlocks == null || !planned.compress() ? null : storedBlocks.get(index);
        Codec codec = block != null ? block.codec() : entry.codec();
        if (block != null
                && block.size() == plain.length
                && codec != Codec.NONE
                && compression.kept().contains(codec)) {
            return new EncodedFile.Piece(plain, decrypted(block), codec, null);
        }
        return (keepsUncompressed && codec == Codec.NONE) || !planned.compress() || compression.codec() == Codec.NONE
                ? new EncodedFile.Piece(plain, plain, Codec.NONE, null)
                : null;
    }

    /** A chunk may mix codecs, but a pak has one for a whole file, so a chunk's blocks cannot be copied into a pak. */
    private boolean canCopyBlocks() {
        return !planned.file().isLoose() && (planned.chunkId() != null || !entry.isChunk());
    }

    private synchronized Content open() throws PakfsException {
        if (content == null) {
            content = entry.open();
            if (canCopyBlocks()) {
                storedBlocks = entry.layer()
                        .container()
                        .blocks(entry.index())
                        .filter(this::hasSameBounds)
                        .orElse(null);
            }
        }
        return content;
    }

    private boolean hasSameBounds(Blocks blocks) {
        return blocks.startInFirstBlock() == 0
                && (blocks.blockSize() == compression.blockSize()
                        || size() <= Math.min(blocks.blockSize(), compression.blockSize()));
    }

    private static byte[] decrypted(Block block) throws PakfsException {
        if (block.encryption() == null) {
            return block.storage().bytes(block.position(), block.storedSize());
        }
        byte[] bytes = block.storage().bytes(block.position(), Encryption.padded(block.storedSize()));
        new Aes().decrypt(block.encryption(), ByteBuffer.wrap(bytes));
        return Arrays.copyOf(bytes, block.storedSize());
    }

    @Override
    public synchronized void close() {
        if (content != null) {
            content.close();
            content = null;
        }
    }
}
