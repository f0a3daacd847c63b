package dev.pakfs.pak;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.SplicedFile;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.KeyRing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Spreads a pak for {@code --exact}: every entry starts a read window of its own, so a read names one entry. The
 * records keep their bytes. The indexes are edited, not rebuilt, so they keep what we cannot read, such as hashed names.
 */
public final class SpreadPak {
    private static final int BLOCK_BOUNDS_FIELD = 52;

    private final Storage file;
    private final PakFooter footer;
    private final PakVersion version;
    private final IndexLoader loader;
    private final long window;
    private final SplicedFile spread;

    private SpreadPak(Storage file, KeyRing keys, long window) throws PakfsException {
        this.file = file;
        this.footer = new FooterSearch(file).find();
        this.version = footer.version();
        this.loader = new IndexLoader(file, footer, keys, null);
        this.window = window;
        this.spread = new SplicedFile(file);
    }

    /** The caller keeps the file open while the result is in use, and closes it. */
    public static Storage of(Storage file, KeyRing keys, long window) throws PakfsException {
        var pak = new SpreadPak(file, keys, window);
        // Parsing the index first refuses a layout that the edits below would corrupt.
        PakIndex index = new IndexReader(file, pak.footer, keys).read();
        if (index.hasStrayBlockCounts() || index.entries().unreadableCount() > 0) {
            throw new PakfsException(
                    PakfsException.Kind.DAMAGED,
                    file.name(),
                    "its index has faulty rows",
                    "Write it again with pakfs pack");
        }
        ByteReader in = pak.loader.load(pak.footer.index(), 0);
        if (pak.version.has(PakVersion.Feature.PATH_HASHES)) {
            pak.moveByPrimaryIndex(in);
        } else {
            pak.moveByLegacyIndex(in);
        }
        return pak.spread;
    }

    private void moveByLegacyIndex(ByteReader in) throws PakfsException {
        in.string();
        for (int count = in.i32(); count > 0; count--) {
            in.string();
            moveFull(in);
        }
        startIndexes();
        finish(List.of(in.data()), List.of(0));
    }

    private void moveByPrimaryIndex(ByteReader in) throws PakfsException {
        in.string();
        in.skip(12);
        byte[] head = Arrays.copyOf(in.data(), in.position());
        IndexPart hashIndex = in.bool32() ? IndexPart.read(in) : null;
        IndexPart directoryIndex = in.bool32() ? IndexPart.read(in) : null;

        var locations = new RelocatedEntries();
        var encoded = new ByteWriter();
        var old = new ByteReader(in.bytes(in.count(1)), this::damaged);
        while (old.remaining() > 0) {
            locations.add(old.position(), encoded.size());
            moveEncoded(old, encoded);
        }
        int fullStart = in.position();
        int fullCount = in.i32();
        for (int i = 0; i < fullCount; i++) {
            moveFull(in);
        }
        in.skip(footer.cipher() == CipherMode.CTR ? (long) fullCount * Encryption.IV_BYTES : 0);

        List<byte[]> parts = new ArrayList<>();
        List<Integer> numbers = new ArrayList<>();
        var primary = new ByteWriter().bytes(head);
        long position = startIndexes();
        for (int number = 1; number < PakFooter.INDEX_COUNT; number++) {
            IndexPart part = number == 1 ? hashIndex : directoryIndex;
            primary.i32(part == null ? 0 : 1);
            if (part != null) {
                ByteReader secondary = loader.load(part, number);
                byte[] edited =
                        number == 1 ? locations.inHashIndex(secondary) : locations.inDirectory(secondary, version);
                new IndexPart(position, edited.length, Sha1.of(edited)).write(primary);
                position += edited.length;
                parts.add(edited);
                numbers.add(number);
            }
        }
        primary.i32(encoded.size()).bytes(encoded.toArray()).bytes(in.data(), fullStart, in.position() - fullStart);
        parts.add(loader.key() == null ? primary.toArray() : Encryption.pad(primary.toArray()));
        numbers.add(0);
        finish(parts, numbers);
    }

    /** A full entry has room for any offset, so it is edited in place. */
    private void moveFull(ByteReader in) throws PakfsException {
        int start = in.position();
        PakEntry entry = PakEntry.read(in, version);
        if (entry.isDeleted()) {
            return;
        }
        long offset = nextWindow(entry);
        ByteBuffer index = ByteBuffer.wrap(in.data()).order(ByteOrder.LITTLE_ENDIAN);
        int replaced = 0;
        if (!version.has(PakVersion.Feature.RELATIVE_BLOCKS) && entry.blockCount() > 0) {
            // These versions count blocks from the start of the file, in the record's header too.
            for (int i = 0; i < entry.blockBounds().length; i++) {
                index.putLong(start + BLOCK_BOUNDS_FIELD + 8 * i, offset + entry.blockBounds()[i]);
            }
            index.putLong(start, 0);
            spread.addBytes(Arrays.copyOfRange(in.data(), start, in.position()));
            replaced = in.position() - start;
        }
        index.putLong(start, offset);
        spread.addStored(entry.offset() + replaced, StoredEntries.recordSize(entry, footer) - replaced);
    }

    /** An encoded entry grows if its offset no longer fits in 32 bits. */
    private void moveEncoded(ByteReader in, ByteWriter out) throws PakfsException {
        int start = in.position();
        PakEntry entry = PakEntry.readEncoded(in, footer);
        long offset = nextWindow(entry);
        spread.addStored(entry.offset(), StoredEntries.recordSize(entry, footer));

        int bits = ByteReader.i32(in.data(), start);
        int blockSizeBytes = (bits & 63) == 63 ? 4 : 0;
        int rest = start + 4 + blockSizeBytes + (bits < 0 ? 4 : 8);
        boolean isShort = offset >>> 32 == 0;
        out.i32(isShort ? bits | Integer.MIN_VALUE : bits & Integer.MAX_VALUE)
                .bytes(in.data(), start + 4, blockSizeBytes);
        out.littleEndian(offset, isShort ? 4 : 8).bytes(in.data(), rest, in.position() - rest);
    }

    private long nextWindow(PakEntry entry) throws PakfsException {
        long room = footer.position() - entry.headerSize(version);
        if (entry.offset() < 0 || entry.storedSize() < 0 || entry.offset() > room - entry.storedSize()) {
            throw damaged("the entry at byte " + entry.offset() + " lies beyond the end of the file");
        }
        return spread.alignTo(window);
    }

    /** An empty window comes first, so that a search for the footer reads no entry. */
    private long startIndexes() {
        return spread.addZeros(window).alignTo(window);
    }

    /** Adds the indexes, the primary one last, and the footer. {@code numbers} says which IV each takes. */
    private void finish(List<byte[]> parts, List<Integer> numbers) throws PakfsException {
        byte[] bytes = file.bytes(footer.position(), (int) (footer.end() - footer.position()));
        ByteBuffer tail = ByteBuffer.wrap(bytes);
        AesKey key = loader.key();
        for (int i = 0; i < parts.size(); i++) {
            byte[] part = parts.get(i);
            var described = new ByteWriter();
            new IndexPart(spread.size(), part.length, Sha1.of(part)).write(described);
            tail.put(PakFooter.bytesBeforeMagic(version) + 8, described.toArray());
            if (key != null) {
                // Other bytes must not be encrypted under the shipped IV.
                byte[] iv = footer.ivs().isEmpty()
                        ? null
                        : Arrays.copyOf(Sha1.of(described.toArray()), Encryption.IV_BYTES);
                if (iv != null) {
                    tail.put(bytes.length - (PakFooter.INDEX_COUNT - numbers.get(i)) * iv.length, iv);
                }
                new Aes().encrypt(Encryption.of(key, iv), ByteBuffer.wrap(part));
            }
            spread.addBytes(part);
        }
        spread.addBytes(bytes);
    }

    private PakfsException damaged(String problem) {
        return PakfsException.damaged(file.name(), problem);
    }
}
