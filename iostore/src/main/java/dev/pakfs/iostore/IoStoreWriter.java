package dev.pakfs.iostore;

import static dev.pakfs.iostore.TocVersion.Feature.CIPHER_CHOICE;
import static dev.pakfs.iostore.TocVersion.Feature.DIRECTORY_INDEX;
import static dev.pakfs.iostore.TocVersion.Feature.HASH_OVERFLOW;
import static dev.pakfs.iostore.TocVersion.Feature.PARTITIONS;
import static dev.pakfs.iostore.TocVersion.Feature.SHORT_METAS;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.KeyedHash;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.write.EncodedFile;
import dev.pakfs.vfs.write.PathSet;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.Closeable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes an IoStore container, one block in memory at a time. Its files appear on {@link #commit}, the {@code .utoc}
 * last. The engine also wants a pak of the same name beside them, which may be empty.
 */
public final class IoStoreWriter implements Closeable {

    private static final int COMPRESSED_CHUNK = 1;
    private static final int MAPPED_CHUNK = 2;

    private final Path output;
    private final Layout layout;
    private final WriteOptions options;
    private final ChunkTypes types;
    private final long containerId;
    private final PathSet paths;
    private final ContainerHeaderWriter packages;
    private final OutputFile.Opener opener;
    private final PartitionWriter partitions;
    private final Map<ChunkId, WrittenChunk> chunks = new LinkedHashMap<>();

    /**
     * The options that only IoStore containers have.
     *
     * @param partitionSize the most bytes in one {@code .ucas}, or {@link #ONE_PARTITION}
     * @param storesNames whether it gets a directory index
     */
    public record Layout(TocVersion version, long partitionSize, boolean storesNames) {
        public static final long ONE_PARTITION = TocHeader.UNLIMITED;

        public static Layout of(int version) {
            var toc = new TocVersion(version);
            return new Layout(toc, ONE_PARTITION, toc.has(DIRECTORY_INDEX));
        }

        private ContainerHeader.Form usualHeader() {
            return ContainerHeader.Form.usualFor(version);
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record WrittenChunk(ChunkId id, @Nullable String path, ChunkRange range, byte[] hash, int flags) {}

    /** {@code output} is the {@code .utoc}, whose name also gives the container its id. */
    public IoStoreWriter(Path output, Layout layout, WriteOptions options) throws PakfsException {
        this(output, layout, options, new ContainerHeaderWriter(layout.usualHeader()), PendingFile::new);
    }

    /** {@code packages} lists the packages that will be added; one that it omits is taken to import nothing. */
    public IoStoreWriter(
            Path output, Layout layout, WriteOptions options, ContainerHeaderWriter packages, OutputFile.Opener opener)
            throws PakfsException {
        String name = String.valueOf(output.getFileName());
        if (!Names.fold(name).endsWith(ContainerFiles.TOC)
                || (layout.storesNames && !layout.version.has(DIRECTORY_INDEX))
                || (layout.partitionSize != Layout.ONE_PARTITION && !layout.version.has(PARTITIONS))
                || (options.cipher() == CipherMode.CTR && !layout.version.has(CIPHER_CHOICE))) {
            throw new IllegalArgumentException(name + " cannot have " + layout + " with " + options.cipher());
        }
        String stem = name.substring(0, name.length() - ContainerFiles.TOC.length());
        this.output = output;
        this.layout = layout;
        this.options = options;
        this.types = packages.types();
        this.packages = packages;
        this.opener = opener;
        this.containerId = CityHash.id(stem);
        this.paths = new PathSet(output);
        this.partitions = new PartitionWriter(output.resolveSibling(stem), options, layout.partitionSize, opener);
    }

    /** Adds a file at a path below the mount point, under the id that the engine derives from that path. */
    public void add(String path, Content content) throws PakfsException {
        add(types.idOf(Names.normalize(options.mountPoint() + "/" + path)), path, content);
    }

    /** Adds a package, whose imports go into the container header in this order. */
    public void addPackage(String path, Content content, long[] importedIds) throws PakfsException {
        ChunkId id = types.idOf(Names.normalize(options.mountPoint() + "/" + path));
        add(id, path, content);
        packages.add(id.id(), StoreEntry.of(content.size(), importedIds.clone()));
    }

    /** Adds a chunk, with or without a path. */
    public void add(ChunkId id, @Nullable String path, Content content) throws PakfsException {
        boolean stored = types.isMemoryMapped(id) || id.equals(types.containerHeader(containerId));
        Compressor compressor = stored ? Compressor.of(Codec.NONE) : options.compressor();
        add(id, path, EncodedFile.of(content, compressor, options.blockSize()));
    }

    /** Adds an encoded chunk, and gives its hash. It shares the data of an equal chunk that was added before. */
    public byte[] add(ChunkId id, @Nullable String path, EncodedFile packed) throws PakfsException {
        WrittenChunk sameId = chunks.get(id);
        if (sameId != null) {
            throw PakfsException.output(
                    output,
                    path + " and " + sameId.path + " have the same chunk id, " + id,
                    "Rename one or leave it out");
        }
        String stored = path == null ? null : paths.add(path);
        var range = new ChunkRange((long) partitions.blockCount() * options.blockSize(), packed.size());
        boolean mapped = types.isMemoryMapped(id);
        var hasher = new ChunkHasher(packed, ChunkHash.usualFor(layout.version));
        boolean compressed = partitions.add(path == null ? "chunk " + id : path, packed, hasher, mapped);
        int flags = (compressed ? COMPRESSED_CHUNK : 0) | (mapped ? MAPPED_CHUNK : 0);
        byte[] hash = hasher.finish();
        chunks.put(id, new WrittenChunk(id, stored, range, hash, flags));
        return hash;
    }

    /** The bytes that the chunks so far take in the partitions. */
    public long dataSize() {
        return partitions.dataSize();
    }

    /** Leaves a gap of zeros before the next chunk, as for alignment. */
    public void skip(long bytes) {
        partitions.skip(bytes);
    }

    /** Adds a container header, unless the caller has, and makes the files appear. */
    public void commit() throws PakfsException {
        ChunkId headerId = types.containerHeader(containerId);
        if (!chunks.containsKey(headerId)) {
            for (WrittenChunk chunk : chunks.values()) {
                if (types.isPackage(chunk.id) && !packages.has(chunk.id.id())) {
                    packages.add(chunk.id.id(), StoreEntry.of(chunk.range.length(), new long[0]));
                }
            }
            add(headerId, null, Content.of(packages.finish(containerId)));
        }
        partitions.endChunks();
        try (OutputFile toc = opener.open(output)) {
            toc.write(0, tableOfContents());
            partitions.commit();
            toc.commit();
        }
    }

    private byte[] tableOfContents() {
        // Version 4 has a perfect hash but no overflow list, and some sets of ids need one.
        var table = new PerfectHash(List.copyOf(chunks.keySet()), layout.version.has(HASH_OVERFLOW));
        WrittenChunk[] slots = new WrittenChunk[chunks.size()];
        var directory = new DirectoryIndexWriter();
        int number = 0;
        for (WrittenChunk chunk : chunks.values()) {
            int slot = table.slot(number++);
            slots[slot] = chunk;
            if (chunk.path != null && layout.storesNames) {
                directory.add(chunk.path, slot);
            }
        }
        byte[] index = directory.finish(options.mountPoint());
        KeyedHash ivs = index.length == 0 ? null : options.ivs();
        byte[] indexIv = ivs == null ? null : ivs.of(index, Encryption.IV_BYTES);
        if (options.key() != null) {
            index = Encryption.pad(index);
            new Aes().encrypt(Encryption.of(options.key(), indexIv), ByteBuffer.wrap(index));
        }

        var out = new ByteWriter();
        header(table, index.length).write(out);
        byte[] header = out.toArray();
        Arrays.stream(slots).forEach(chunk -> out.bytes(chunk.id.bytes()));
        Arrays.stream(slots).forEach(chunk -> chunk.range.write(out));
        table.write(out);
        partitions.writeTables(out);
        out.bytes(indexIv == null ? new byte[0] : indexIv);
        partitions.codecs().forEach(codec -> out.padded(codec.name(), TocHeader.CODEC_SLOT));
        if (options.signing() != null) {
            TocSignature.of(header, partitions.blockHashes(), options.signing().key())
                    .write(out);
        }
        out.bytes(index);
        boolean shortMetas = layout.version.has(SHORT_METAS);
        for (WrittenChunk chunk : slots) {
            out.bytes(chunk.hash).zeros(shortMetas ? 0 : 12).u8(chunk.flags).zeros(shortMetas ? 3 : 0);
        }
        return out.toArray();
    }

    private TocHeader header(PerfectHash table, int directorySize) {
        int codecs = partitions.codecs().size();
        int flags = (codecs > 0 ? TocHeader.COMPRESSED : 0)
                | (options.key() != null ? TocHeader.ENCRYPTED : 0)
                | (options.signing() != null ? TocHeader.SIGNED : 0)
                | (directorySize > 0 ? TocHeader.INDEXED : 0);
        return new TocHeader(
                layout.version,
                chunks.size(),
                partitions.blockCount(),
                codecs,
                options.blockSize(),
                directorySize,
                partitions.partitionCount(),
                containerId,
                options.keyGuid(),
                flags,
                options.cipher(),
                table.seedCount(),
                layout.partitionSize,
                table.overflowCount(),
                options.cipher() == CipherMode.CTR ? partitions.blockCount() + (directorySize > 0 ? 1L : 0) : 0);
    }

    @Override
    public void close() {
        partitions.close();
    }
}
