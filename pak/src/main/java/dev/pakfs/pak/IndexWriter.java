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
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects a pak's entries, and ends the file with their indexes and the footer. */
final class IndexWriter {
    private final PakWriter.Layout layout;
    private final WriteOptions options;
    private final PakVersion version;
    private final List<Codec> codecs = new ArrayList<>();
    // Entries become bytes as they arrive, since a pak may hold millions: encoded ones, or the rows of a legacy index.
    private final List<byte[]> legacyRows = new ArrayList<>();
    private final ByteWriter entries = new ByteWriter();
    private final List<PakEntry> unencoded = new ArrayList<>();
    private final List<DirectoryMap.ListedFile> files = new ArrayList<>();
    private int entryCount;

    /** A row of the path hash index. */
    record HashedPath(long hash, int location) {}

    IndexWriter(PakWriter.Layout layout, WriteOptions options) {
        this.layout = layout;
        this.options = options;
        this.version = layout.version();
    }

    void add(String path, PakEntry entry) {
        entryCount++;
        if (!version.has(PATH_HASHES)) {
            var row = new ByteWriter().string(path);
            entry.write(row, version, false);
            legacyRows.add(row.toArray());
        } else if (entry.isDeleted()) {
            files.add(new DirectoryMap.ListedFile(path, EntryTable.DELETED_LOCATION));
        } else if (entry.isEncodable()) {
            files.add(new DirectoryMap.ListedFile(path, entries.size()));
            entry.writeEncoded(entries, options.blockSize());
        } else {
            files.add(new DirectoryMap.ListedFile(path, ~unencoded.size()));
            unencoded.add(entry);
        }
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
    List<byte[]> finish(long position) {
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
        for (int i = 0; isEncrypted() && i < parts.size(); i++) {
            new Aes()
                    .encrypt(Encryption.of(requireNonNull(options.key()), footer.iv(i)), ByteBuffer.wrap(parts.get(i)));
        }
        var out = new ByteWriter();
        footer.write(out);
        return Stream.concat(parts.stream(), Stream.of(out.toArray())).toList();
    }

    private byte[] legacyIndex() {
        byte[] start =
                new ByteWriter().string(options.mountPoint()).i32(entryCount).toArray();
        int size =
                start.length + legacyRows.stream().mapToInt(row -> row.length).reduce(0, Math::addExact);
        ByteBuffer index = ByteBuffer.allocate(isEncrypted() ? Encryption.padded(size) : size)
                .put(start);
        legacyRows.forEach(index::put);
        return index.array();
    }

    /** The primary index, the path hash index and, if wanted, the full directory index. */
    private List<byte[]> hashedIndexes(long position) {
        ByteWriter entryBytes = entryTables();
        var pathHash = new PathHash(version, 0);
        List<HashedPath> hashes = hash(pathHash);
        while (hasCollision(hashes)) {
            pathHash = new PathHash(version, pathHash.seed() + 1);
            hashes = hash(pathHash);
        }
        List<byte[]> parts = new ArrayList<>(List.of(hashIndex(hashes)));
        if (layout.storesNames()) {
            parts.add(directoryIndex(hashes));
        }
        // The primary index's size does not depend on the offsets in it.
        int primarySize = primaryIndex(pathHash, entryBytes, parts, 0).length;
        parts.add(0, primaryIndex(pathHash, entryBytes, parts, position + primarySize));
        return parts;
    }

    /** The encoded entries, and then those that have no encoded form. */
    private ByteWriter entryTables() {
        var out = new ByteWriter().i32(entries.size()).bytes(entries.toArray()).i32(unencoded.size());
        unencoded.forEach(entry -> entry.write(out, version, false));
        if (options.cipher() == CipherMode.CTR) {
            unencoded.forEach(entry -> out.bytes(entry.iv() == null ? new byte[Encryption.IV_BYTES] : entry.iv()));
        }
        return out;
    }

    private List<HashedPath> hash(PathHash pathHash) {
        return files.stream()
                .map(file -> new HashedPath(pathHash.of(file.path()), file.location()))
                .sorted((first, second) -> Long.compareUnsigned(first.hash, second.hash))
                .toList();
    }

    private static boolean hasCollision(List<HashedPath> sorted) {
        return IntStream.range(1, sorted.size()).anyMatch(i -> sorted.get(i).hash == sorted.get(i - 1).hash);
    }

    private byte[] primaryIndex(PathHash pathHash, ByteWriter entryBytes, List<byte[]> secondaries, long position) {
        var out = new ByteWriter().string(options.mountPoint());
        out.i32(entryCount).i64(pathHash.seed());
        long next = position;
        for (byte[] secondary : secondaries) {
            part(next, secondary).write(out.i32(1));
            next += secondary.length;
        }
        return padded(out.zeros(layout.storesNames() ? 0 : 4).bytes(entryBytes.toArray()));
    }

    private byte[] hashIndex(List<HashedPath> hashes) {
        var out = new ByteWriter().i32(hashes.size());
        hashes.forEach(path -> out.i64(path.hash).i32(path.location));
        // A game that drops the full index at run time must still be able to list these.
        Predicate<String> isKept = name -> name.endsWith(".ini") || name.endsWith(".locres");
        new DirectoryMap(files.stream().filter(file -> isKept.test(Names.fold(file.path())))).write(out, version);
        return padded(out);
    }

    private byte[] directoryIndex(List<HashedPath> hashes) {
        var directory = new DirectoryMap(files.stream());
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
