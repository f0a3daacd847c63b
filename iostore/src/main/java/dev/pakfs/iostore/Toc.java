package dev.pakfs.iostore;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Limit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The tables of a {@code .utoc}, kept as its own bytes. The perfect hash and the signatures are skipped, and the
 * chunks' hashes stay in the file until one is asked for.
 */
final class Toc {
    private static final int MAX_SAME_ID = 64;

    private final Storage file;
    private final TocHeader header;
    private final byte[] ids;
    private final byte[] ranges;
    private final byte[] blocks;
    private final byte[] ivs;
    private final List<Codec> codecs = new ArrayList<>();
    private final long signatureStart;
    private final long directoryStart;
    private final long directorySize;
    private final long metaStart;
    private final int metaSize;
    private final List<String> oddities = new ArrayList<>();
    private long position = TocHeader.BYTES;

    Toc(Storage file, TocHeader header) throws PakfsException {
        this.file = file;
        this.header = header;
        ids = take(Limit.ENTRIES, header.chunkCount(), ChunkId.BYTES);
        ranges = take(header.chunkCount() * ChunkRange.BYTES);
        skip(4 * (header.seedCount() + header.overflowCount()));
        blocks = take(Limit.BLOCKS, header.blockCount(), BlockEntry.BYTES);
        ivs = take(header.ivCount() * Encryption.IV_BYTES);
        var names = new ByteReader(take(header.codecCount() * TocHeader.CODEC_SLOT), this::damaged);
        while (names.remaining() > 0) {
            codecs.add(Codec.named(names.padded(TocHeader.CODEC_SLOT)));
        }
        signatureStart = position;
        if (header.has(TocHeader.SIGNED)) {
            long signatureSize = Integer.toUnsignedLong(ByteReader.i32(take(4), 0));
            skip(2 * signatureSize + header.blockCount() * Sha1.BYTES);
        }
        // Mod tools write an index without setting its flag, or a size without an index. The file's size tells which.
        boolean hasIndex =
                header.has(TocHeader.INDEXED) || metaSizeIn(file.size() - position - header.directorySize()) > 0;
        directorySize = hasIndex ? header.directorySize() : 0;
        directoryStart = skip(directorySize);
        metaSize = findMetaSize();
        metaStart = skip(header.chunkCount() * metaSize);
        checkBlockUses();
        checkIds();
    }

    String name() {
        return file.name();
    }

    TocHeader header() {
        return header;
    }

    List<Codec> codecs() {
        return codecs;
    }

    int chunkCount() {
        return ids.length / ChunkId.BYTES;
    }

    int blockCount() {
        return blocks.length / BlockEntry.BYTES;
    }

    ChunkId id(int slot) {
        return ChunkId.at(ids, slot * ChunkId.BYTES);
    }

    /** The slot of a chunk, or -1. This is a linear search. */
    int find(ChunkId id) {
        int slot = chunkCount() - 1;
        while (slot >= 0 && !(ByteReader.i64(ids, slot * ChunkId.BYTES) == id.id() && id(slot).equals(id))) {
            slot--;
        }
        return slot;
    }

    ChunkRange range(int slot) {
        return ChunkRange.at(ranges, slot);
    }

    BlockEntry block(int index) {
        return BlockEntry.at(blocks, index);
    }

    Codec codec(int method) {
        return method == 0
                ? Codec.NONE
                : method <= codecs.size() ? codecs.get(method - 1) : Codec.named("number " + method);
    }

    /** The partition that holds a block. It may be one that the container does not have. */
    int partitionOf(BlockEntry block) {
        return (int) Math.min(Long.divideUnsigned(block.position(), header.partitionSize()), Partitions.MAX_COUNT);
    }

    /** Where a block starts in its partition. */
    long offsetOf(BlockEntry block) {
        return Long.remainderUnsigned(block.position(), header.partitionSize());
    }

    int partitionCount() {
        return (int) Math.min(header.partitionCount(), Partitions.MAX_COUNT);
    }

    /** The IV after the last block's is the directory index's. */
    Encryption encryption(AesKey key, int block) {
        int at = block * Encryption.IV_BYTES;
        boolean hasIv = header.cipher() == CipherMode.CTR;
        return Encryption.of(key, hasIv ? Arrays.copyOfRange(ivs, at, at + Encryption.IV_BYTES) : null);
    }

    long signatureStart() {
        return signatureStart;
    }

    /** Only for a container whose header says that it is signed. */
    TocSignature signature() throws PakfsException {
        return TocSignature.read(
                new ByteReader(Limit.readIndex(file, signatureStart, directoryStart - signatureStart), this::damaged));
    }

    byte[] headerBytes() throws PakfsException {
        return file.bytes(0, TocHeader.BYTES);
    }

    boolean hasDirectoryIndex() {
        return directorySize > 0;
    }

    /** Warnings about how the file differs from what the engine writes. */
    List<String> oddities() {
        return oddities;
    }

    /** The directory index as it is stored, which may be encrypted. */
    byte[] directoryIndex() throws PakfsException {
        return Limit.readIndex(file, directoryStart, directorySize);
    }

    byte[] hash(int slot) throws PakfsException {
        return metaSize == 0 ? new byte[Sha1.BYTES] : file.bytes(metaStart + (long) slot * metaSize, Sha1.BYTES);
    }

    /** Reads the hashes of all chunks at once, and gives them by slot. */
    IntFunction<byte[]> hashes() throws PakfsException {
        byte[] metas = Limit.readIndex(file, metaStart, header.chunkCount() * metaSize);
        return slot -> metaSize == 0
                ? new byte[Sha1.BYTES]
                : Arrays.copyOfRange(metas, slot * metaSize, slot * metaSize + Sha1.BYTES);
    }

    PakfsException damaged(String problem) {
        return PakfsException.damaged(file.name(), problem);
    }

    /** A game never reads the chunks' metadata, so mod tools get away with another version's rows, or with none. */
    private int findMetaSize() {
        long left = file.size() - position;
        if (left == 0 && chunkCount() > 0 && directorySize > 0) {
            oddities.add("it ends after its directory index, so its chunks have no hashes to check.");
            return 0;
        }
        return metaSizeIn(left) > 0 ? metaSizeIn(left) : header.version().metaSize();
    }

    /** The size of a metadata row if that many bytes hold exactly one for each chunk, and 0 otherwise. */
    private int metaSizeIn(long bytes) {
        return IntStream.of(header.version().metaSize(), TocVersion.SHORT_META, TocVersion.LONG_META)
                .filter(size -> bytes == size * header.chunkCount())
                .findFirst()
                .orElse(0);
    }

    /** Chunks may overlap, so the size of the table does not bound the work of listing them. */
    private void checkBlockUses() throws PakfsException {
        long uses = 0;
        for (int slot = 0; slot < chunkCount(); slot++) {
            uses += Math.min(range(slot).length() / Math.max(1, header.blockSize()), blockCount());
        }
        Limit.BLOCKS.check(name(), uses);
    }

    /** A stretch of zeros in the table gives many chunks one id, which would make the merge quadratic. */
    private void checkIds() throws PakfsException {
        int[] counts = new int[1 << 12];
        Map<ChunkId, Integer> suspects = new HashMap<>();
        for (int slot = 0; slot < chunkCount(); slot++) {
            ChunkId id = id(slot);
            // Sound ids spread evenly, so hardly any gets as far as the map.
            if (++counts[id.hashCode() >>> 20] > 8 + 2 * (slot >> 12)
                    && suspects.merge(id, 1, Integer::sum) > MAX_SAME_ID) {
                throw damaged("over " + MAX_SAME_ID + " of its chunks have the id " + id);
            }
        }
    }

    /** A count that the file has no room for is damage, and only one that fits can be over a limit. */
    private byte[] take(Limit limit, long rows, int rowBytes) throws PakfsException {
        long start = skip(rows * rowBytes);
        limit.check(name(), rows);
        return Limit.readIndex(file, start, rows * rowBytes);
    }

    private byte[] take(long length) throws PakfsException {
        return Limit.readIndex(file, skip(length), length);
    }

    private long skip(long length) throws PakfsException {
        if (length > file.size() - position) {
            throw damaged("it is cut short or damaged: its header asks for more than its " + file.size() + " bytes");
        }
        position += length;
        return position - length;
    }
}
