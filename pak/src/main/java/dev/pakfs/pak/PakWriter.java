package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.BLOCKS;
import static dev.pakfs.pak.PakVersion.Feature.CIPHER_CHOICE;
import static dev.pakfs.pak.PakVersion.Feature.DELETE_RECORDS;
import static dev.pakfs.pak.PakVersion.Feature.INDEX_ENCRYPTION;
import static dev.pakfs.pak.PakVersion.Feature.NAMED_CODECS;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.ByteWriter;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.PathSet;
import dev.pakfs.vfs.PendingFile;
import dev.pakfs.vfs.Sha1;
import dev.pakfs.vfs.WriteOptions;
import java.io.Closeable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;

/** Writes a pak, one block in memory at a time. The file appears on {@link #commit}, or not at all. */
public final class PakWriter implements Closeable {
    private static final int STORED_PIECE = 1 << 18;

    private final Layout layout;
    private final WriteOptions options;
    private final PathSet paths;
    private final IndexWriter index;
    private final PendingFile file;
    private final Aes aes = new Aes();
    private long position;

    /**
     * What only a pak has a choice about. The two encryption flags apply if the options have a key.
     *
     * @param storesNames whether a version with path hashes also gets the full directory index
     */
    public record Layout(PakVersion version, boolean encryptsData, boolean encryptsIndex, boolean storesNames) {
        /** All that the version can do. */
        public static Layout of(PakVersion version) {
            return new Layout(version, true, version.has(INDEX_ENCRYPTION), true);
        }
    }

    public PakWriter(Path output, Layout layout, WriteOptions options) throws PakfsException {
        Codec codec = options.compressor().codec();
        this.layout = layout;
        this.options = options;
        require(BLOCKS, codec != Codec.NONE || options.key() != null);
        require(NAMED_CODECS, codec != Codec.NONE && !Footer.FLAG_CODECS.contains(codec));
        require(INDEX_ENCRYPTION, options.key() != null && layout.encryptsIndex);
        require(CIPHER_CHOICE, options.cipher() == CipherMode.CTR);
        this.paths = new PathSet(output);
        this.index = new IndexWriter(layout, options);
        this.file = new PendingFile(output);
    }

    /** Adds a file at a path below the mount point. It is stored as it is if it does not shrink. */
    public void add(String path, Content content) throws PakfsException {
        String stored = paths.add(path);
        boolean compress = options.compressor().codec() != Codec.NONE
                && content.size() > 0
                // The engine maps these into memory.
                && !Names.fold(path).endsWith(".m.ubulk");
        PakEntry entry = writePayload(content, compress);
        if (compress && entry.storedSize() >= entry.size()) {
            entry = writePayload(content, false);
        }
        var header = new ByteWriter();
        entry.write(header, layout.version, true);
        file.write(position, header.toArray());
        position += header.size() + (entry.isEncrypted() ? Encryption.padded(entry.storedSize()) : entry.storedSize());
        index.add(stored, entry);
    }

    /** Hides a path in every pak of lower priority. */
    public void delete(String path) throws PakfsException {
        require(DELETE_RECORDS, true);
        index.add(paths.add(path), PakEntry.DELETE_RECORD);
    }

    /** Leaves a gap of zeros before the next entry, as for alignment. */
    public void skip(long bytes) throws PakfsException {
        file.truncate(position);
        position += bytes;
    }

    public void commit() throws PakfsException {
        file.truncate(position);
        file.write(position, index.finish(position));
        file.commit();
    }

    private PakEntry writePayload(Content content, boolean compress) throws PakfsException {
        int pitch = compress ? options.blockSize() : STORED_PIECE;
        int count = Math.toIntExact((content.size() + pitch - 1) / pitch);
        long start = PakEntry.headerSize(layout.version, compress, count);
        AesKey key = layout.encryptsData ? options.key() : null;
        byte[] iv = key == null ? null : options.newIv();
        long[] edges = new long[compress ? 2 * count : 0];
        MessageDigest hash = Sha1.start();
        long stored = 0;
        for (int i = 0; i < count; i++) {
            byte[] bytes = content.bytes((long) i * pitch, (int) Math.min(pitch, content.size() - (long) i * pitch));
            bytes = compress ? options.compressor().compress(bytes) : bytes;
            int length = bytes.length;
            if (key != null) {
                bytes = Encryption.pad(bytes);
                aes.encrypt(Encryption.of(key, iv).advancedBy(stored), ByteBuffer.wrap(bytes));
            }
            file.write(position + start + stored, bytes);
            if (compress) {
                edges[2 * i] = start + stored;
                edges[2 * i + 1] = start + stored + length;
            }
            // The stored size, and so the hash, takes in the padding of blocks but not that of a stored file.
            int counted = compress ? bytes.length : length;
            hash.update(bytes, 0, counted);
            stored += counted;
        }
        return new PakEntry(
                position,
                stored,
                content.size(),
                compress ? method() : 0,
                hash.digest(),
                edges,
                key == null ? 0 : PakEntry.ENCRYPTED,
                compress ? (int) Math.min(pitch, content.size()) : 0,
                iv);
    }

    private int method() {
        return layout.version.has(NAMED_CODECS)
                ? 1
                : 1 << Footer.FLAG_CODECS.indexOf(options.compressor().codec());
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
