package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.FLAT_DIRECTORY;
import static dev.pakfs.pak.PakVersion.Feature.PATH_HASHES;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Limit;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses a pak's indexes into its names and entries. */
final class IndexReader {
    private final Storage file;
    private final PakFooter footer;
    private final IndexLoader loader;
    private long indexStart;
    // Bytes of the indexes that are neither a field nor the padding of a cipher.
    private int leftOver;

    IndexReader(Storage file, PakFooter footer, KeyRing keys) {
        this.file = file;
        this.footer = footer;
        this.loader = new IndexLoader(file, footer, keys, null);
        this.indexStart = footer.index().offset();
    }

    PakIndex read() throws PakfsException {
        ByteReader in = loader.load(footer.index(), 0);
        var names = new EntryNames(file.name(), in.string());
        PakIndex index = footer.version().has(PATH_HASHES) ? readPrimary(in, names) : readLegacy(in, names);
        EntryTable entries = index.entries();
        entries.checkMostAreReadable();
        Optional<String> mismatch =
                new LayoutCheck(file, footer, entries).findMismatch(indexStart, leftOver + entries.encodedLeftOver());
        if (mismatch.isPresent()) {
            throw loader.unknownLayout(mismatch.get());
        }
        names.trim();
        return index;
    }

    private PakIndex readLegacy(ByteReader in, EntryNames names) throws PakfsException {
        LegacyIndex rows = LegacyIndex.read(in, footer);
        expectEnd(in.seek(in.data().length - rows.leftOver()));
        int count = rows.pathStarts().length;
        names.reserve(count, 0);
        EntryTable entries = table(new EntryTable.Stored(new byte[0], rows.entries(), rows.entryStarts(), new byte[0]));
        for (int row = 0; row < count; row++) {
            names.add(in.seek(rows.pathStarts()[row]).string());
            entries.add(~row);
        }
        return new PakIndex(names, entries, null, loader.key(), null, rows.hasStrayBlockCounts());
    }

    private PakIndex readPrimary(ByteReader in, EntryNames names) throws PakfsException {
        int count = in.i32();
        Limit.ENTRIES.check(file.name(), count);
        var pathHash = new PathHash(footer.version(), in.i64());
        IndexPart hashIndex = readPart(in);
        IndexPart directoryIndex = readPart(in);
        byte[] encoded = in.bytes(in.count(1));
        int[] starts = new int[in.count(PakEntry.MIN_BYTES)];
        var full = new ByteWriter();
        for (int i = 0; i < starts.length; i++) {
            starts[i] = copyEntry(in, full);
        }
        byte[] ivs = in.bytes(footer.cipher() == CipherMode.CTR ? starts.length * Encryption.IV_BYTES : 0);
        expectEnd(in);

        EntryTable entries = table(new EntryTable.Stored(encoded, full.toArray(), starts, ivs));
        HashedNames hashed = null;
        if (directoryIndex != null) {
            readDirectory(loader.load(directoryIndex, 2), count, names, entries);
        } else if (hashIndex != null) {
            ByteReader hashes = loader.load(hashIndex, 1);
            hashed = new HashedNames(hashes, pathHash, names, entries);
            expectEnd(hashes);
        } else if (count != 0) {
            throw loader.unknownLayout("it has neither a path hash index nor a directory index");
        }
        if (names.size() == 0 && count > 0) {
            throw loader.unknownLayout("it counts " + count + " entries, but lists none");
        }
        return new PakIndex(names, entries, hashed, loader.key(), directoryIndex == null ? null : hashIndex, false);
    }

    private @Nullable IndexPart readPart(ByteReader in) throws PakfsException {
        IndexPart part = in.bool32() ? IndexPart.read(in) : null;
        if (part != null && part.endsBy(footer.position())) {
            indexStart = Math.min(indexStart, part.offset());
        }
        return part;
    }

    private EntryTable table(EntryTable.Stored stored) {
        return new EntryTable(file.name(), footer, loader::unknownLayout, stored);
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

    /** Copies one full entry, so that the index's bytes can be freed. Gives its offset in the copy. */
    private int copyEntry(ByteReader in, ByteWriter full) throws PakfsException {
        int from = in.position();
        int start = full.size();
        PakEntry.read(in, footer.version());
        full.bytes(in.data(), from, in.position() - from);
        return start;
    }

    /** Left-over bytes mean unknown fields. A few zeros may be padding, which the {@link LayoutCheck} then decides. */
    private void expectEnd(ByteReader in) throws PakfsException {
        int left = in.remaining();
        boolean padding =
                left < Encryption.UNIT && (footer.indexEncrypted() || Arrays.equals(in.bytes(left), new byte[left]));
        if (!padding) {
            throw loader.unknownLayout(left + " bytes are left over");
        }
        leftOver += footer.indexEncrypted() ? 0 : left;
    }
}
