package dev.pakfs.iostore;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Block;
import dev.pakfs.vfs.read.Blocks;
import dev.pakfs.vfs.read.Dispatcher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One chunk, checked against the table of contents and offered as blocks. */
final class IoChunk implements Blocks {
    private final Toc toc;
    private final Partitions partitions;
    private final @Nullable AesKey key;
    private final int slot;
    private final ChunkRange range;
    private final long firstBlock;
    private final long blockCount;

    IoChunk(Toc toc, Partitions partitions, @Nullable AesKey key, int slot) {
        this.toc = toc;
        this.partitions = partitions;
        this.key = key;
        this.slot = slot;
        this.range = toc.range(slot);
        this.firstBlock = range.offset() / blockSize();
        this.blockCount = size() == 0 ? 0 : (startInFirstBlock() + size() - 1) / blockSize() + 1;
    }

    Content open(Dispatcher dispatcher) throws PakfsException {
        if (size() == 0) {
            return Content.of(new byte[0]);
        } else if (!isInTable()) {
            throw toc.damaged("chunk " + toc.id(slot) + " runs past the last block");
        }
        Block first = get(0);
        return isOnePlainRange(first)
                ? dispatcher.open(first.storage(), first.position() + startInFirstBlock(), size())
                : dispatcher.open(this);
    }

    long storedSize() {
        long total = 0;
        for (int i = 0; isInTable() && i < blockCount; i++) {
            total += entry(i).storedSize();
        }
        return total;
    }

    /** The codec of the first compressed block. A chunk may mix compressed and stored blocks. */
    Codec codec() {
        for (int i = 0; isInTable() && i < blockCount; i++) {
            if (toc.codec(entry(i).method()) != Codec.NONE) {
                return toc.codec(entry(i).method());
            }
        }
        return Codec.NONE;
    }

    /** Decodes the whole chunk and checks its hash. Gives false if no hash is stored. */
    boolean verify(Dispatcher dispatcher) throws PakfsException {
        byte[] expected = toc.hash(slot);
        try (Content content = open(dispatcher)) {
            if (Sha1.isAbsent(expected)) {
                content.forEachPiece((bytes, length) -> {});
                return false;
            }
            // Other packers put either algorithm in any version.
            ChunkHash usual = ChunkHash.usualFor(toc.header().version());
            if (Arrays.equals(usual.of(content), expected)
                    || Arrays.equals(usual.other().of(content), expected)) {
                return true;
            }
        }
        throw PakfsException.hashMismatch(
                size() == 0 ? toc.name() : get(0).storage().name(),
                "chunk " + toc.id(slot) + " does not match its hash");
    }

    @Override
    public long size() {
        return range.length();
    }

    @Override
    public int blockSize() {
        return Math.max(1, toc.header().blockSize());
    }

    @Override
    public int startInFirstBlock() {
        return (int) (range.offset() % blockSize());
    }

    @Override
    public Block get(int index) throws PakfsException {
        BlockEntry entry = entry(index);
        Storage file = partitions.file(toc.partitionOf(entry));
        Codec codec = toc.codec(entry.method());
        int number = (int) firstBlock + index;
        // Mod tools count the padding of an uncompressed block into its stored size.
        boolean isPadded = codec == Codec.NONE && entry.storedSize() == Encryption.padded(entry.size());
        int storedSize = isPadded ? entry.size() : entry.storedSize();
        if (file == null
                || entry.size() > blockSize()
                || storedSize == 0
                || (codec == Codec.NONE && storedSize != entry.size())) {
            throw toc.damaged("the entry of block " + number + " is impossible");
        }
        Encryption encryption = key == null ? null : toc.encryption(key, number);
        return new Block(file, toc.offsetOf(entry), storedSize, entry.size(), codec, encryption);
    }

    boolean isInTable() {
        return firstBlock + blockCount <= toc.blockCount();
    }

    private BlockEntry entry(int index) {
        return toc.block((int) firstBlock + index);
    }

    private boolean isOnePlainRange(Block first) {
        long end = startInFirstBlock() + size();
        for (int i = 0; i < blockCount; i++) {
            BlockEntry block = entry(i);
            long start = (long) i * blockSize();
            if (block.method() != 0
                    || block.storedSize() != block.size()
                    || block.size() < Math.min(blockSize(), end - start)
                    || block.position() != entry(0).position() + start
                    || toc.offsetOf(block) != first.position() + start) {
                return false;
            }
        }
        return key == null;
    }
}
