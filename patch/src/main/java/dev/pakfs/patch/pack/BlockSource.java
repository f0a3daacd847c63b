package dev.pakfs.patch.pack;

import dev.pakfs.asset.header.ZenSummary;
import dev.pakfs.codec.Aes;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Block;
import dev.pakfs.vfs.read.Blocks;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.write.EncodedFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** One parcel while its blocks are being made, on any threads. Its source is opened once, when first needed. */
final class BlockSource implements AutoCloseable {
    private final PlannedFile parcel;
    private final BuildFile item;
    private final CompressionSettings recipe;
    private final boolean verifies;
    private @Nullable Content content;
    private @Nullable Blocks copyable;
    private boolean keepsStored;

    /** {@code verifies} keeps damage in a source from getting a fresh checksum, where decoding would not notice it. */
    BlockSource(PlannedFile parcel, CompressionSettings recipe, boolean verifies) {
        this.parcel = parcel;
        this.item = parcel.item();
        this.recipe = recipe;
        this.verifies = verifies;
    }

    PlannedFile parcel() {
        return parcel;
    }

    byte[] plain(long position, int length) throws PakfsException {
        try {
            byte[] bytes = open().bytes(position, length);
            if (position == 0 && item.part.isLoose() && parcel.chunkId() == null && ZenSummary.mayStart(bytes)) {
                refuseIfZen();
            }
            return bytes;
        } catch (PakfsException e) {
            throw item.failed(e);
        }
    }

    /** A chunk that stays one is checked against the hash that the writer makes, and zlib has its own checksum. */
    void verify() throws PakfsException {
        boolean checked =
                item.part.isIoStore() ? parcel.chunkId() != null : item.part.isLoose() || item.codec() == Codec.ZLIB;
        try {
            if (verifies && !checked) {
                item.source().verify();
            }
        } catch (PakfsException e) {
            throw item.failed(e);
        }
    }

    /** The block as its source stores it, if it needs no change. Call it after {@link #plain}. */
    EncodedFile.@Nullable Piece unchanged(int index, byte[] plain) throws PakfsException {
        Block block = copyable == null || !parcel.compress() ? null : copyable.get(index);
        boolean fits = block != null && block.size() == plain.length;
        if (block != null
                && fits
                && block.codec() != Codec.NONE
                && recipe.kept().contains(block.codec())) {
            return new EncodedFile.Piece(plain, stored(block), block.codec(), null);
        }
        // Where the source's packer had the same codec and still stored the bytes, it had its reasons.
        boolean stays = keepsStored && (block != null ? block.codec() == Codec.NONE : item.codec() == Codec.NONE);
        return stays || !parcel.compress() || recipe.codec() == Codec.NONE
                ? new EncodedFile.Piece(plain, plain, Codec.NONE, null)
                : null;
    }

    private synchronized Content open() throws PakfsException {
        if (content == null) {
            content = item.open();
            Container container = item.part.container();
            // A pak has one codec for a whole file, and a chunk may mix them.
            if (!item.part.isLoose() && (parcel.chunkId() != null || !item.part.isIoStore())) {
                keepsStored = !Collections.disjoint(item.part.codecs(), recipe.kept());
                copyable = container
                        .blocks(item.source().index())
                        .filter(this::isCutAlike)
                        .orElse(null);
            }
        }
        return content;
    }

    private boolean isCutAlike(Blocks blocks) {
        return blocks.startInFirstBlock() == 0
                && (blocks.blockSize() == recipe.blockSize()
                        || item.size <= Math.min(blocks.blockSize(), recipe.blockSize()));
    }

    private static byte[] stored(Block block) throws PakfsException {
        if (block.encryption() == null) {
            return block.storage().bytes(block.position(), block.storedSize());
        }
        byte[] bytes = block.storage().bytes(block.position(), Encryption.padded(block.storedSize()));
        new Aes().decrypt(block.encryption(), ByteBuffer.wrap(bytes));
        return Arrays.copyOf(bytes, block.storedSize());
    }

    private void refuseIfZen() throws PakfsException {
        if (ChunkAssignment.generationOf(item).isPresent()) {
            throw ChunkAssignment.zenInPak(item);
        }
    }

    @Override
    public synchronized void close() {
        if (content != null) {
            content.close();
            content = null;
        }
    }
}
