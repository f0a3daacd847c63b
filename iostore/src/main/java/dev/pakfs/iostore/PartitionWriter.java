package dev.pakfs.iostore;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.ByteWriter;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.PendingFile;
import dev.pakfs.vfs.WriteOptions;
import java.io.Closeable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes chunks as blocks into the {@code .ucas} files, and keeps the tables that describe those blocks. */
final class PartitionWriter implements Closeable {
    private static final int MAPPING_ALIGNMENT = 16 << 10;
    private static final long MAX_POSITION = 1L << 40;

    private final Path stem;
    private final WriteOptions options;
    private final long partitionSize;
    private final List<PendingFile> files = new ArrayList<>();
    private final ByteWriter entries = new ByteWriter();
    private final ByteWriter ivs = new ByteWriter();
    private final Aes aes = new Aes();
    private long offset;

    /** {@code stem} is the container's path without its extension. */
    PartitionWriter(Path stem, WriteOptions options, long partitionSize) throws PakfsException {
        this.stem = stem;
        this.options = options;
        this.partitionSize = partitionSize == TocHeader.UNLIMITED ? MAX_POSITION : partitionSize;
        startPartition();
    }

    int blockCount() {
        return entries.size() / BlockEntry.BYTES;
    }

    int partitionCount() {
        return files.size();
    }

    /** The block entries and their IVs. */
    void writeTables(ByteWriter out) {
        out.bytes(entries.toArray()).bytes(ivs.toArray());
    }

    void skip(long bytes) {
        offset += Encryption.padded(bytes);
    }

    /** Appends a chunk, all in one partition. Says whether any of its blocks is compressed. */
    boolean add(Content content, boolean compress, boolean mapped) throws PakfsException {
        long start = mapped ? (offset + MAPPING_ALIGNMENT - 1) & -MAPPING_ALIGNMENT : offset;
        var newIvs = new ByteWriter();
        List<BlockEntry> blocks = tryToWrite(content, compress, start, newIvs);
        if (blocks == null && offset > 0) {
            current().truncate(offset);
            startPartition();
            return add(content, compress, mapped);
        } else if (blocks == null || (long) (blockCount() + blocks.size()) * options.blockSize() > MAX_POSITION) {
            throw tooLarge("a chunk of " + content.size() + " bytes does not fit");
        }
        blocks.forEach(block -> block.write(entries));
        ivs.bytes(newIvs.toArray());
        return blocks.stream().anyMatch(block -> block.method() != 0);
    }

    /** Null if the chunk overruns the partition. */
    private @Nullable List<BlockEntry> tryToWrite(Content content, boolean compress, long start, ByteWriter newIvs)
            throws PakfsException {
        List<BlockEntry> blocks = new ArrayList<>();
        long at = start;
        for (long done = 0; done < content.size(); done += options.blockSize()) {
            byte[] plain = content.bytes(done, (int) Math.min(options.blockSize(), content.size() - done));
            byte[] packed = compress ? options.compressor().compress(plain) : plain;
            boolean shrank = packed.length < plain.length;
            // The engine reads whole AES units even of a plain container.
            byte[] stored = Encryption.pad(shrank ? packed : plain);
            if (at + stored.length > partitionSize) {
                return null;
            }
            if (options.key() != null) {
                byte[] iv = options.newIv();
                aes.encrypt(Encryption.of(options.key(), iv), ByteBuffer.wrap(stored));
                newIvs.bytes(iv == null ? new byte[0] : iv);
            }
            current().write(at, stored);
            long position = (files.size() - 1) * partitionSize + at;
            blocks.add(new BlockEntry(position, Math.min(packed.length, plain.length), plain.length, shrank ? 1 : 0));
            at += stored.length;
        }
        offset = blocks.isEmpty() ? offset : at;
        return blocks;
    }

    void commit() throws PakfsException {
        for (PendingFile file : files) {
            file.commit();
        }
    }

    private PendingFile current() {
        return files.get(files.size() - 1);
    }

    private void startPartition() throws PakfsException {
        if (!files.isEmpty()
                && (files.size() == Partitions.MAX_COUNT || partitionSize > MAX_POSITION / (files.size() + 1))) {
            throw tooLarge("it needs too many partitions");
        }
        files.add(new PendingFile(Path.of(stem + Partitions.suffix(files.size()))));
        offset = 0;
    }

    private PakfsException tooLarge(String problem) {
        return new PakfsException(
                PakfsException.Kind.OUTPUT, stem + ".utoc", problem, "Use larger partitions, or several containers");
    }

    @Override
    public void close() {
        files.forEach(PendingFile::close);
    }
}
