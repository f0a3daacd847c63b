package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.BLOCKS;
import static dev.pakfs.pak.PakVersion.Feature.CIPHER_CHOICE;
import static dev.pakfs.pak.PakVersion.Feature.DELETE_RECORDS;
import static dev.pakfs.pak.PakVersion.Feature.INDEX_ENCRYPTION;
import static dev.pakfs.pak.PakVersion.Feature.NAMED_CODECS;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.write.EncodedFile;
import dev.pakfs.vfs.write.EqualFiles;
import dev.pakfs.vfs.write.PathSet;
import dev.pakfs.vfs.write.Signing;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.Closeable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;

/** Writes a pak, one block in memory at a time. The file appears on {@link #commit}, or not at all. */
public final class PakWriter implements Closeable {
    private static final int MAPPING_ALIGNMENT = 16 << 10;

    private final Layout layout;
    private final WriteOptions options;
    private final PathSet paths;
    private final IndexWriter index;
    private final Path output;
    private final OutputFile.Opener opener;
    private final OutputFile file;
    private final PayloadWriter payloads;
    private final EqualFiles equalFiles = new EqualFiles();
    private long position;

    /**
     * The options that only paks have. The two encryption flags apply if the options have a key.
     *
     * @param storesNames whether a version with path hashes also gets the full directory index
     */
    public record Layout(PakVersion version, boolean encryptsData, boolean encryptsIndex, boolean storesNames) {
        /** The layout that uses every feature of the version. */
        public static Layout of(PakVersion version) {
            return new Layout(version, true, version.has(INDEX_ENCRYPTION), true);
        }
    }

    public PakWriter(Path output, Layout layout, WriteOptions options) throws PakfsException {
        this(output, layout, options, PendingFile::new);
    }

    public PakWriter(Path output, Layout layout, WriteOptions options, OutputFile.Opener opener) throws PakfsException {
        Codec codec = options.compressor().codec();
        this.layout = layout;
        this.options = options;
        require(BLOCKS, codec != Codec.NONE || options.key() != null);
        require(NAMED_CODECS, !canName(layout.version, codec));
        require(INDEX_ENCRYPTION, options.key() != null && layout.encryptsIndex);
        require(CIPHER_CHOICE, options.cipher() == CipherMode.CTR);
        this.paths = new PathSet(output);
        this.index = new IndexWriter(layout, options);
        this.output = output;
        this.opener = opener;
        this.file = opener.open(output);
        this.payloads = new PayloadWriter(file, options);
    }

    /** Whether a pak of this version has a way to say that a file uses the codec. */
    public static boolean canName(PakVersion version, Codec codec) {
        return codec == Codec.NONE
                || version.has(NAMED_CODECS)
                || (version.has(BLOCKS) && PakFooter.FLAG_CODECS.contains(codec));
    }

    /** The engine maps these files into memory, so they must come uncompressed. */
    public static boolean isMemoryMapped(String path) {
        return Names.fold(path).endsWith(".m.ubulk");
    }

    /** Adds a file at a path below the mount point. It is stored as it is if it does not shrink. */
    public void add(String path, Content content) throws PakfsException {
        Compressor compressor = isMemoryMapped(path) ? Compressor.of(Codec.NONE) : options.compressor();
        add(path, EncodedFile.of(content, compressor, options.blockSize()), layout.encryptsData);
    }

    /** Adds a file whose blocks all have one codec. It shares the data of an equal file that was added before. */
    public void add(String path, EncodedFile packed, boolean encrypt) throws PakfsException {
        String stored = paths.add(path);
        boolean encrypted = encrypt && options.key() != null;
        // Like UnrealPak with -patchpaddingalign, this aligns every record, but not the index.
        long offset = position + Math.floorMod(-position, options.alignment());
        if (isMemoryMapped(path)) {
            offset += -(offset + PakEntry.headerSize(layout.version, false, 0)) & (MAPPING_ALIGNMENT - 1);
        }
        if (offset > position) {
            file.truncate(position);
        }
        PakEntry entry = writePayload(packed, offset, encrypted);
        // Files share data only if they are also stored alike.
        String form = entry.method() + (encrypted ? "e" : "") + (isMemoryMapped(path) ? "m" : "");
        Optional<String> identity = packed.identity().map(content -> content + form);
        byte[] duplicate = identity.flatMap(equalFiles::find).orElse(null);
        if (duplicate == null) {
            identity.ifPresent(known -> equalFiles.add(known, toRecord(entry)));
            var header = new ByteWriter();
            entry.write(header, layout.version, true);
            file.write(offset, header.toArray());
            position =
                    offset + header.size() + (encrypted ? Encryption.padded(entry.storedSize()) : entry.storedSize());
        }
        index.add(stored, duplicate == null ? entry : fromRecord(duplicate));
    }

    /** An entry as an index has it in full, followed by its IV if it has one. */
    private byte[] toRecord(PakEntry entry) {
        var out = new ByteWriter();
        entry.write(out, layout.version, false);
        return out.bytes(requireNonNullElse(entry.iv(), new byte[0])).toArray();
    }

    private PakEntry fromRecord(byte[] record) throws PakfsException {
        var in = new ByteReader(record, problem -> PakfsException.damaged("a pak entry", problem));
        PakEntry entry = PakEntry.read(in, layout.version);
        return in.remaining() == 0 ? entry : entry.withIv(in.bytes(in.remaining()));
    }

    /** Hides a path in every pak of lower priority. */
    public void delete(String path) throws PakfsException {
        require(DELETE_RECORDS, true);
        index.add(paths.addDeleted(path), PakEntry.DELETE_RECORD);
    }

    /** Leaves a gap of zeros before the next entry, as for alignment. */
    public void skip(long bytes) throws PakfsException {
        file.truncate(position);
        position += bytes;
    }

    /** The bytes that the files so far take, without the index. */
    public long dataSize() {
        return position;
    }

    public void commit() throws PakfsException {
        equalFiles.clear();
        paths.release();
        file.truncate(position);
        long end = position;
        for (byte[] part : index.finish(position)) {
            file.write(end, part);
            end += part.length;
        }
        if (options.signing() != null) {
            writeSignature(end, options.signing());
        }
        file.commit();
    }

    private void writeSignature(long size, Signing signing) throws PakfsException {
        Content written = new Content() {
            @Override
            public long size() {
                return size;
            }

            @Override
            public void read(long start, ByteBuffer into) throws PakfsException {
                into.put(file.read(start, into.remaining()));
            }
        };
        // The footer holds the index's hash after the magic number, the version, and the index's offset and size.
        byte[] indexHash = file.read(size - PakFooter.bytesFromMagic(layout.version) + 24, Sha1.BYTES);
        String stem = ContainerFiles.stem(String.valueOf(output.getFileName()));
        try (OutputFile sig = opener.open(output.resolveSibling(stem + ContainerFiles.SIGNATURE))) {
            sig.write(0, PakSignature.of(written, indexHash, signing));
            sig.commit();
        }
    }

    private PakEntry writePayload(EncodedFile packed, long offset, boolean encrypted) throws PakfsException {
        int blockSize = options.blockSize();
        int count = Math.toIntExact((packed.size() + blockSize - 1) / blockSize);
        EncodedFile.Piece first = count == 0 ? null : packed.next();
        if (first != null && first.codec() != Codec.NONE) {
            long start = PakEntry.headerSize(layout.version, true, count);
            long[] blockBounds = new long[2 * count];
            payloads.start(offset + start, encrypted);
            for (int i = 0; i < count; i++) {
                byte[] block = (i == 0 ? first : packed.next()).stored();
                blockBounds[2 * i] = start + payloads.size();
                blockBounds[2 * i + 1] = blockBounds[2 * i] + block.length;
                payloads.append(encrypted ? Encryption.pad(block) : block);
            }
            if (payloads.size() < packed.size()) {
                return payloads.finish(offset, packed.size(), index.method(first.codec()), blockBounds);
            }
        }
        payloads.start(offset + PakEntry.headerSize(layout.version, false, 0), encrypted);
        for (long done = 0; first != null && done < packed.size(); done += blockSize) {
            int length = (int) Math.min(blockSize, packed.size() - done);
            // Compressed blocks have all been taken by now, so their plain bytes are read again.
            boolean reread = done > 0 && first.codec() != Codec.NONE;
            payloads.append(reread ? packed.reread(done, length) : (done == 0 ? first : packed.next()).plain());
        }
        return payloads.finish(offset, packed.size(), 0, new long[0]);
    }

    private void require(PakVersion.Feature feature, boolean needed) {
        if (needed && !layout.version.has(feature)) {
            throw new IllegalArgumentException("pak version " + layout.version + " has no " + feature);
        }
    }

    @Override
    public void close() {
        file.close();
    }
}
