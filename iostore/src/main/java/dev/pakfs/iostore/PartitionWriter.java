package dev.pakfs.iostore;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.KeyedHash;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.write.EncodedFile;
import dev.pakfs.vfs.write.EqualFiles;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.Closeable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes chunks as blocks into the {@code .ucas} files, and keeps the tables that describe those blocks. */
final class PartitionWriter implements Closeable {
    private static final int MAPPING_ALIGNMENT = 16 << 10;
    private static final long MAX_POSITION = 1L << 40;
    private static final int MOVE_PIECE = 1 << 18;

    private final Path stem;
    private final WriteOptions options;
    private final long partitionSize;
    private final OutputFile.Opener opener;
    private final List<OutputFile> files = new ArrayList<>();
    private final List<Codec> codecs = new ArrayList<>();
    private final ByteWriter entries = new ByteWriter();
    private final ByteWriter ivs = new ByteWriter();
    private final ByteWriter hashes = new ByteWriter();
    private final EqualFiles equalChunks = new EqualFiles();
    private final Aes aes = new Aes();
    private final @Nullable KeyedHash ivSource;
    private long offset;
    private long inEarlierPartitions;
    private long skipped;

    /** {@code stem} is the container's path without its extension. */
    PartitionWriter(Path stem, WriteOptions options, long partitionSize, OutputFile.Opener opener)
            throws PakfsException {
        this.stem = stem;
        this.options = options;
        this.partitionSize = partitionSize == TocHeader.UNLIMITED ? MAX_POSITION : partitionSize;
        this.opener = opener;
        this.ivSource = options.ivs();
        startPartition();
    }

    int blockCount() {
        return entries.size() / BlockEntry.BYTES;
    }

    int partitionCount() {
        return files.size();
    }

    long dataSize() {
        return inEarlierPartitions + offset;
    }

    List<Codec> codecs() {
        return options.codecsToName(codecs);
    }

    /** The block entries and their IVs. */
    void writeTables(ByteWriter out) {
        out.bytes(entries.toArray()).bytes(ivs.toArray());
    }

    /** The SHA-1 of each stored block, if the container is to be signed. */
    byte[] blockHashes() {
        return hashes.toArray();
    }

    void skip(long bytes) {
        skipped += Encryption.padded(bytes);
    }

    /**
     * Appends a chunk, all in one partition, or points its blocks at those of an equal chunk. Says whether any of them is
     * compressed.
     */
    boolean add(String name, EncodedFile packed, ChunkHasher hasher, boolean mapped) throws PakfsException {
        long start = mapped ? (offset + skipped + MAPPING_ALIGNMENT - 1) & -MAPPING_ALIGNMENT : offset + skipped;
        if (start > offset) {
            current().truncate(offset);
        }
        List<BlockEntry> blocks = new ArrayList<>();
        var newIvs = new ByteWriter();
        var newHashes = new ByteWriter();
        long length = 0;
        for (long done = 0; done < packed.size(); done += options.blockSize()) {
            EncodedFile.Piece piece = packed.next();
            hasher.add(piece);
            boolean shrank = !mapped && piece.stored().length < piece.plain().length;
            byte[] bytes = shrank ? piece.stored() : piece.plain();
            blocks.add(new BlockEntry(length, bytes.length, piece.plain().length, shrank ? method(piece.codec()) : 0));
            start = movedOffBoundary(start, length, length + Encryption.padded(bytes.length));
            length += write(bytes, start + length, newIvs, newHashes);
            if (length > partitionSize || (long) (blockCount() + blocks.size()) * options.blockSize() > MAX_POSITION) {
                throw tooLarge(name + ", of " + packed.size() + " bytes, does not fit in a partition");
            }
        }
        Optional<String> identity = packed.identity().map(content -> content + (mapped ? "m" : ""));
        // The record of a chunk says whether it is compressed, and then has its block entries, IVs and signed hashes.
        byte[] record = identity.flatMap(equalChunks::find).orElse(null);
        if (record == null) {
            long position = length == 0 ? 0 : placeInPartition(start, length);
            var rows = new ByteWriter().u8(blocks.stream().anyMatch(block -> block.method() != 0) ? 1 : 0);
            for (BlockEntry block : blocks) {
                new BlockEntry(position + block.position(), block.storedSize(), block.size(), block.method())
                        .write(rows);
            }
            record = rows.bytes(newIvs.toArray()).bytes(newHashes.toArray()).toArray();
            if (identity.isPresent()) {
                equalChunks.add(identity.get(), record);
            }
        }
        int entryBytes = blocks.size() * BlockEntry.BYTES;
        entries.bytes(record, 1, entryBytes);
        ivs.bytes(record, 1 + entryBytes, newIvs.size());
        hashes.bytes(record, 1 + entryBytes + newIvs.size(), newHashes.size());
        return record[0] != 0;
    }

    /** Like the engine, this moves a chunk up to the alignment's next boundary once it turns out to cross that. */
    private long movedOffBoundary(long start, long written, long length) throws PakfsException {
        long room = Math.floorMod(-start, options.alignment());
        if (room == 0 || length <= room) {
            return start;
        }
        byte[] bytes = current().read(start, (int) written);
        current().truncate(offset);
        current().write(start + room, bytes);
        return start + room;
    }

    private int write(byte[] block, long at, ByteWriter newIvs, ByteWriter newHashes) throws PakfsException {
        // The engine reads whole AES units even of a plain container.
        byte[] padded = Encryption.pad(block);
        if (options.key() != null) {
            byte[] iv = ivSource == null ? null : ivSource.of(padded, Encryption.IV_BYTES);
            aes.encrypt(Encryption.of(options.key(), iv), ByteBuffer.wrap(padded));
            newIvs.bytes(iv == null ? new byte[0] : iv);
        }
        newHashes.bytes(options.signing() == null ? new byte[0] : Sha1.of(padded));
        current().write(at, padded);
        return padded.length;
    }

    /** Gives the position of what was just written, having moved it to a new partition if it overran this one. */
    private long placeInPartition(long start, long length) throws PakfsException {
        skipped = 0;
        if (start + length > partitionSize) {
            OutputFile full = current();
            startPartition();
            for (long done = 0; done < length; done += MOVE_PIECE) {
                current().write(done, full.read(start + done, (int) Math.min(MOVE_PIECE, length - done)));
            }
            full.truncate(offset);
            inEarlierPartitions += offset;
            offset = length;
        } else {
            offset = start + length;
        }
        return (files.size() - 1) * partitionSize + offset - length;
    }

    private int method(Codec codec) {
        if (!codecs.contains(codec)) {
            codecs.add(codec);
        }
        return codecs.indexOf(codec) + 1;
    }

    /** Call it after the last chunk. It frees the memory that finding equal chunks takes. */
    void endChunks() {
        equalChunks.clear();
    }

    void commit() throws PakfsException {
        current().truncate(offset);
        for (OutputFile file : files) {
            file.commit();
        }
    }

    private OutputFile current() {
        return files.get(files.size() - 1);
    }

    private void startPartition() throws PakfsException {
        if (!files.isEmpty()
                && (files.size() == Partitions.MAX_COUNT || partitionSize > MAX_POSITION / (files.size() + 1))) {
            throw tooLarge("it needs too many partitions");
        }
        files.add(opener.open(Path.of(stem + ContainerFiles.partitionSuffix(files.size()))));
    }

    private PakfsException tooLarge(String problem) {
        return PakfsException.output(
                stem + ContainerFiles.TOC, problem, "Use larger partitions, or several containers");
    }

    @Override
    public void close() {
        files.forEach(OutputFile::close);
    }
}
