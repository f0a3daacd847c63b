package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.FLAT_DIRECTORY;
import static dev.pakfs.pak.PakVersion.Feature.PATH_HASHES;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.ByteReader;
import dev.pakfs.vfs.ByteWriter;
import dev.pakfs.vfs.EntryNames;
import dev.pakfs.vfs.KeyRing;
import dev.pakfs.vfs.Limit;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Storage;
import java.util.Arrays;

/** Parses a pak's indexes into its names and entries. */
final class IndexReader {
    private final Storage file;
    private final Footer footer;
    private final IndexLoader loader;

    IndexReader(Storage file, Footer footer, KeyRing keys) {
        this.file = file;
        this.footer = footer;
        this.loader = new IndexLoader(file, footer, keys);
    }

    Index read() throws PakfsException {
        ByteReader in = loader.load(footer.index(), 0);
        var names = new EntryNames(file.name(), in.string());
        Index index = footer.version().has(PATH_HASHES) ? readPrimary(in, names) : readLegacy(in, names);
        names.trim();
        return index;
    }

    /** Checks the hash of the part that {@link #read} passed over. */
    void verify(Index index) throws PakfsException {
        if (index.unread() != null) {
            loader.assume(index.key());
            loader.load(index.unread(), 1);
        }
    }

    private Index readLegacy(ByteReader in, EntryNames names) throws PakfsException {
        int[] starts = new int[in.count(4 + PakEntry.SMALLEST)];
        names.reserve(starts.length, 0);
        var full = new ByteWriter();
        for (int i = 0; i < starts.length; i++) {
            names.add(in.string());
            starts[i] = copyEntry(in, full);
        }
        expectEnd(in);
        var entries = new EntryTable(
                file.name(), footer, loader::unknownLayout, new byte[0], full.toArray(), starts, new byte[0]);
        for (int i = 0; i < starts.length; i++) {
            entries.add(~i);
        }
        return new Index(names, entries, null, loader.key(), null);
    }

    private Index readPrimary(ByteReader in, EntryNames names) throws PakfsException {
        int count = in.i32();
        Limit.ENTRIES.check(file.name(), count);
        var pathHash = new PathHash(footer.version(), in.i64());
        IndexPart hashIndex = in.bool32() ? IndexPart.read(in) : null;
        IndexPart directoryIndex = in.bool32() ? IndexPart.read(in) : null;
        byte[] encoded = in.bytes(in.count(1));
        int[] starts = new int[in.count(PakEntry.SMALLEST)];
        var full = new ByteWriter();
        for (int i = 0; i < starts.length; i++) {
            starts[i] = copyEntry(in, full);
        }
        byte[] ivs = in.bytes(footer.cipher() == CipherMode.CTR ? starts.length * Encryption.IV_BYTES : 0);
        expectEnd(in);

        var entries = new EntryTable(file.name(), footer, loader::unknownLayout, encoded, full.toArray(), starts, ivs);
        HashedNames hashed = null;
        if (directoryIndex != null) {
            readDirectory(loader.load(directoryIndex, 2), count, names, entries);
        } else if (hashIndex != null) {
            hashed = new HashedNames(loader.load(hashIndex, 1), pathHash, names, entries);
        } else if (count != 0) {
            throw loader.unknownLayout("it has neither a path hash index nor a directory index");
        }
        if (names.size() == 0 && count > 0) {
            throw loader.unknownLayout("it counts " + count + " entries, but lists none");
        }
        return new Index(names, entries, hashed, loader.key(), directoryIndex == null ? null : hashIndex);
    }

    private void readDirectory(ByteReader in, int count, EntryNames names, EntryTable entries) throws PakfsException {
        int plausible = Math.max(0, Math.min(count, in.remaining() / 8));
        names.reserve(plausible, in.remaining() - 8 * plausible);
        if (footer.version().has(FLAT_DIRECTORY) && FlatDirectory.starts(in.data())) {
            FlatDirectory.read(in, names, entries);
        } else {
            DirectoryMap.read(in, footer.version(), names, entries);
        }
        expectEnd(in);
    }

    /** Only the entries outlive the index, so they move to an array of their own. Says where this one starts. */
    private int copyEntry(ByteReader in, ByteWriter full) throws PakfsException {
        int from = in.position();
        int start = full.size();
        PakEntry.read(in, footer.version());
        full.bytes(in.data(), from, in.position() - from);
        return start;
    }

    /** Bytes left over mean fields that we do not know, and so that we misread the others. */
    private void expectEnd(ByteReader in) throws PakfsException {
        int left = in.remaining();
        boolean padding =
                left < Encryption.UNIT && (footer.indexEncrypted() || Arrays.equals(in.bytes(left), new byte[left]));
        if (!padding) {
            throw loader.unknownLayout(left + " bytes are left over");
        }
    }
}
