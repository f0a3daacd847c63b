package dev.pakfs.iostore;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.SplicedFile;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.ChunkId;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;

/**
 * A container spread for {@code --exact}: every chunk starts a read window of its own. Only the blocks' positions
 * and the partition size change.
 */
public record SpreadIoStore(Storage toc, List<Storage> partitions) {
    private static final long MAX_POSITION = 1L << 40;
    private static final int PARTITION_SIZE_FIELD = 88;

    /** {@code shipped} has the {@code .ucas} files in order. The caller keeps them open, and closes them. */
    public static SpreadIoStore of(Storage file, List<Storage> shipped, List<SigningKey> keys, long window)
            throws PakfsException {
        var chunks = new StoredChunks(file);
        Toc toc = chunks.toc();
        List<SplicedFile> partitions = shipped.stream().map(SplicedFile::new).toList();
        long[] offsets = layOut(chunks, shipped, partitions, window);
        long partitionSize = partitionSize(toc, partitions, window);

        var blocks = new ByteWriter();
        for (int number = 0; number < offsets.length; number++) {
            BlockEntry block = toc.block(number);
            long position = toc.partitionOf(block) * partitionSize + offsets[number];
            if (position >= MAX_POSITION) {
                throw cannotSpread(
                        toc, "spread out it would pass the format's limit of 1 TiB", "Try a smaller --window");
            }
            new BlockEntry(position, block.storedSize(), block.size(), block.method()).write(blocks);
        }
        return new SpreadIoStore(rewritten(file, toc, partitionSize, blocks.toArray(), keys), List.copyOf(partitions));
    }

    /** Gives each block's offset in its partition. */
    private static long[] layOut(StoredChunks chunks, List<Storage> shipped, List<SplicedFile> partitions, long window)
            throws PakfsException {
        Toc toc = chunks.toc();
        var chunkStarts = new BitSet();
        for (int slot = 0; slot < toc.chunkCount(); slot++) {
            if (chunks.firstBlock(slot) < chunks.endBlock(slot)) {
                chunkStarts.set(chunks.firstBlock(slot));
                chunkStarts.set(chunks.endBlock(slot));
            }
        }
        long[] offsets = new long[toc.blockCount()];
        for (int number = 0, previous = 0; number < offsets.length; number++) {
            BlockEntry block = toc.block(number);
            int partition = toc.partitionOf(block);
            if (partition >= partitions.size()) {
                throw toc.damaged("block " + number + " lies in no partition");
            }
            SplicedFile spread = partitions.get(partition);
            offsets[number] = spread.alignTo(chunkStarts.get(number) || partition != previous ? window : 1);
            long start = toc.offsetOf(block);
            long padded = Encryption.padded(block.storedSize());
            // Some packers leave out the padding of plain blocks, so the last may end the file early.
            boolean lacksPadding = toc.header().cipher() == CipherMode.NONE
                    && start + padded > shipped.get(partition).size();
            spread.addStored(start, lacksPadding ? block.storedSize() : padded).alignTo(Encryption.UNIT);
            previous = partition;
        }
        return offsets;
    }

    /** Keeps the shipped partition size if possible, because signatures cover the header but not the blocks' positions. */
    private static long partitionSize(Toc toc, List<SplicedFile> partitions, long window) {
        long largest = partitions.stream().mapToLong(SplicedFile::size).max().orElse(0);
        long shipped = toc.header().partitionSize();
        return Long.compareUnsigned(largest, shipped) <= 0 ? shipped : (largest + window - 1) / window * window;
    }

    private static Storage rewritten(Storage file, Toc toc, long partitionSize, byte[] blocks, List<SigningKey> keys)
            throws PakfsException {
        TocHeader fields = toc.header();
        long blocksStart = TocHeader.BYTES
                + fields.chunkCount() * (ChunkId.BYTES + ChunkRange.BYTES)
                + 4 * (fields.seedCount() + fields.overflowCount());
        byte[] header = toc.headerBytes();
        boolean headerChanges = partitionSize != fields.partitionSize();
        if (headerChanges) {
            ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).putLong(PARTITION_SIZE_FIELD, partitionSize);
        }
        var spread = new SplicedFile(file).addBytes(header);
        spread.addStored(spread.size(), blocksStart - spread.size()).addBytes(blocks);
        if (headerChanges && fields.has(TocHeader.SIGNED)) {
            SigningKey key = toc.signature()
                    .signer(toc.headerBytes(), keys)
                    .filter(SigningKey::canSign)
                    .orElseThrow(() -> cannotSpread(
                            toc,
                            "it is signed, and its partition size would have to change",
                            "Pass its private signing key with --keys"));
            spread.addStored(spread.size(), toc.signatureStart() + Integer.BYTES - spread.size());
            spread.addBytes(key.sign(Sha1.of(header)));
        }
        return spread.addStored(spread.size(), file.size() - spread.size());
    }

    private static PakfsException cannotSpread(Toc toc, String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.UNSUPPORTED, toc.name(), problem, remedy);
    }
}
