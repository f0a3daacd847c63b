package dev.pakfs.iostore;

import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.KeyGuid;
import java.util.List;
import java.util.stream.Stream;

/** Where a container's chunks lie in its {@code .ucas} files. That needs only the {@code .utoc}, and no key. */
public final class StoredChunks {
    private final Toc toc;
    private final ChunkTypes types;

    public StoredChunks(Storage file) throws PakfsException {
        toc = new Toc(file, TocHeader.read(file));
        types = IoStore.typesOf(toc);
    }

    public static KeyGuid keyGuid(Storage file) throws PakfsException {
        return TocHeader.read(file).keyGuid();
    }

    public int partitionCount() {
        return toc.partitionCount();
    }

    public ChunkId id(int slot) {
        return toc.id(slot);
    }

    /** Whether the chunk is a package or its bulk data, and not a shader or bookkeeping. */
    public boolean isPackageFile(int slot) {
        return types.suffixOf(id(slot)).isPresent();
    }

    /** The byte ranges of the chunks in each partition, with their padding. Chunks are numbered by slot. */
    public List<Extents> extents() {
        List<Extents.Builder> partitions =
                Stream.generate(Extents.Builder::new).limit(partitionCount()).toList();
        for (int slot = 0; slot < toc.chunkCount(); slot++) {
            for (int number = firstBlock(slot), end = endBlock(slot); number < end; number++) {
                BlockEntry block = toc.block(number);
                if (toc.partitionOf(block) < partitions.size()) {
                    long start = toc.offsetOf(block);
                    partitions
                            .get(toc.partitionOf(block))
                            .add(slot, start, start + Encryption.padded(block.storedSize()));
                }
            }
        }
        return partitions.stream().map(Extents.Builder::build).toList();
    }

    Toc toc() {
        return toc;
    }

    int firstBlock(int slot) {
        return blockAt(toc.range(slot).offset());
    }

    /** The block after the chunk's last. */
    int endBlock(int slot) {
        ChunkRange range = toc.range(slot);
        return range.length() == 0
                ? firstBlock(slot)
                : Math.min(blockAt(range.offset() + range.length() - 1) + 1, toc.blockCount());
    }

    private int blockAt(long address) {
        return (int) Math.min(address / Math.max(1, toc.header().blockSize()), toc.blockCount());
    }
}
