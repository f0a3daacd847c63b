package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.FLAT_DIRECTORY;
import static dev.pakfs.pak.PakVersion.Feature.PATH_HASHES;
import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.KeyedHash;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.write.WriteOptions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects a pak's entries, and ends the file with their indexes and the footer. */
final class IndexWriter {
    private final PakWriter.Layout layout;
    private final WriteOptions options;
    private final PakVersion version;
    private final Map<String, PakEntry> entries = new LinkedHashMap<>();
    private final List<Codec> codecs = new ArrayList<>();

    IndexWriter(PakWriter.Layout layout, WriteOptions options) {
        this.layout = layout;
        this.options = options;
        this.version = layout.version();
    }

    void add(String path, PakEntry entry) {
        entries.put(path, entry);
    }

    /** What an entry's method field must say for a codec. */
    int method(Codec codec) {
        if (!codecs.contains(codec)) {
            codecs.add(codec);
        }
        return version.has(PakVersion.Feature.NAMED_CODECS)
                ? codecs.indexOf(codec) + 1
                : 1 << PakFooter.FLAG_CODECS.indexOf(codec);
    }

    /** The indexes and the footer, for a pak whose last payload ends at {@code position}. */
    byte[] finish(long position) {
        List<byte[]> parts = version.has(PATH_HASHES) ? hashedIndexes(position) : List.of(legacyIndex());
        List<byte[]> ivs = new ArrayList<>();
        KeyedHash ivSource = options.ivs();
        for (int i = 0; ivSource != null && i < PakFooter.INDEX_COUNT; i++) {
            ivs.add(ivSource.of(i < parts.size() ? parts.get(i) : new byte[0], Encryption.IV_BYTES));
        }
        var footer = new PakFooter(
                position + parts.stream().mapToLong(part -> part.length).sum(),
                version,
                options.keyGuid(),
                isEncrypted(),
                part(position, parts.get(0)),
                options.codecsToName(codecs),
                // The engine names ECB even when nothing is encrypted.
                options.cipher() == CipherMode.NONE ? CipherMode.ECB : options.cipher(),
                ivs);
        var out = new ByteWriter();
        for (int i = 0; i < parts.size(); i++) {
            if (isEncrypted()) {
                var encryption = Encryption.of(requireNonNull(options.key()), footer.iv(i));
                new Aes().encrypt(encryption, ByteBuffer.wrap(parts.get(i)));
            }
            out.bytes(parts.get(i));
        }
        footer.write(out);
        return out.toArray();
    }

    private byte[] legacyIndex() {
        var out = new ByteWriter().string(options.mountPoint()).i32(entries.size());
        entries.forEach((path, entry) -> entry.write(out.string(path), version, false));
        return padded(out);
    }

    /** The primary index, the path hash index and, if wanted, the full directory index. */
    private List<byte[]> hashedIndexes(long position) {
        var entryBytes = new ByteWriter();
        Map<String, Integer> locations = encode(entryBytes);
        var pathHash = new PathHash(version, 0);
        Map<Long, Integer> hashes = hash(pathHash, locations);
        while (hashes.size() < locations.size()) {
            pathHash = new PathHash(version, pathHash.seed() + 1);
            hashes = hash(pathHash, locations);
        }
        List<byte[]> parts = new ArrayList<>(List.of(hashIndex(hashes, locations)));
        if (layout.storesNames()) {
            parts.add(directoryIndex(hashes, locations));
        }
        // The primary index's size does not depend on the offsets in it.
        int primarySize = primaryIndex(pathHash, entryBytes, parts, 0).length;
        parts.add(0, primaryIndex(pathHash, entryBytes, parts, position + primarySize));
        return parts;
    }

    /** Writes the encoded and the unencoded entries, and gives each path's location. */
    private Map<String, Integer> encode(ByteWriter out) {
        var encoded = new ByteWriter();
        List<PakEntry> full = new ArrayList<>();
        Map<String, Integer> locations = new LinkedHashMap<>();
        entries.forEach((path, entry) -> {
            if (entry.isDeleted()) {
                locations.put(path, EntryTable.DELETED_LOCATION);
            } else if (entry.isEncodable()) {
                locations.put(path, encoded.size());
                entry.writeEncoded(encoded, options.blockSize());
            } else {
                locations.put(path, ~full.size());
                full.add(entry);
            }
        });
        out.i32(encoded.size()).bytes(encoded.toArray()).i32(full.size());
        full.forEach(entry -> entry.write(out, version, false));
        if (options.cipher() == CipherMode.CTR) {
            full.forEach(entry -> out.bytes(entry.iv() == null ? new byte[Encryption.IV_BYTES] : entry.iv()));
        }
        return locations;
    }

    private static Map<Long, Integer> hash(PathHash pathHash, Map<String, Integer> locations) {
        Map<Long, Integer> hashes = new TreeMap<>(Long::compareUnsigned);
        locations.forEach((path, location) -> hashes.put(pathHash.of(path), location));
        return hashes;
    }

    private byte[] primaryIndex(PathHash pathHash, ByteWriter entryBytes, List<byte[]> secondaries, long position) {
        var out = new ByteWriter().string(options.mountPoint());
        out.i32(entries.size()).i64(pathHash.seed());
        long next = position;
        for (byte[] secondary : secondaries) {
            part(next, secondary).write(out.i32(1));
            next += secondary.length;
        }
        return padded(out.zeros(layout.storesNames() ? 0 : 4).bytes(entryBytes.toArray()));
    }

    private byte[] hashIndex(Map<Long, Integer> hashes, Map<String, Integer> locations) {
        var out = new ByteWriter().i32(hashes.size());
        hashes.forEach((hash, location) -> out.i64(hash).i32(location));
        // A game that drops the full index at run time must still be able to list these.
        var pruned = new DirectoryMap();
        locations.forEach((path, location) -> {
            if (Names.fold(path).endsWith(".ini") || Names.fold(path).endsWith(".locres")) {
                pruned.add(path, location);
            }
        });
        pruned.write(out, version);
        return padded(out);
    }

    private byte[] directoryIndex(Map<Long, Integer> hashes, Map<String, Integer> locations) {
        var directory = new DirectoryMap();
        locations.forEach(directory::add);
        var out = new ByteWriter();
        if (version.has(FLAT_DIRECTORY)) {
            FlatDirectory.write(out, directory, hashes);
        } else {
            directory.write(out, version);
        }
        return padded(out);
    }

    private boolean isEncrypted() {
        return options.key() != null && layout.encryptsIndex();
    }

    private byte[] padded(ByteWriter index) {
        return isEncrypted() ? Encryption.pad(index.toArray()) : index.toArray();
    }

    private static IndexPart part(long position, byte[] plain) {
        return new IndexPart(position, plain.length, Sha1.of(plain));
    }
}
