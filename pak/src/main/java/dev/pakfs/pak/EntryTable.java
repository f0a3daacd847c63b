package dev.pakfs.pak;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Limit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pak's entries, kept as the bytes that its index has for them and parsed on demand. A location is a byte offset
 * into the encoded entries or, if negative, the complement of the number of a full one. A path whose location names no
 * sound entry is kept as an unreadable file, so that it does not silently show a lower layer's.
 */
final class EntryTable {
    /** The location of a delete record. */
    static final int DELETED_LOCATION = Integer.MIN_VALUE;

    private static final int MAX_UNREADABLE = 10_000;
    private static final PakEntry UNREADABLE = new PakEntry(Long.MAX_VALUE, 0, 0, 0, null, new long[0], 0, 0, null);

    private final String container;
    private final PakFooter footer;
    private final Function<String, PakfsException> failure;
    private final Stored stored;
    private final BitSet encodedStarts = new BitSet();
    private final int encodedLeftOver;
    private final BitSet deleted = new BitSet();
    private final BitSet encrypted = new BitSet();
    private final BitSet unreadable = new BitSet();
    private final Set<Integer> methods = new TreeSet<>();
    private int[] locations = new int[0];
    private long[] sizes = new long[0];
    private int count;
    private long blocks;
    private @Nullable PakEntry lastInFile;
    private int unreadableCount;

    /** The index's bytes: the encoded entries, the full ones with the offset of each, and their IVs under AES-CTR. */
    @SuppressWarnings("ArrayRecordComponent")
    record Stored(byte[] encoded, byte[] full, int[] fullStarts, byte[] fullIvs) {}

    EntryTable(String container, PakFooter footer, Function<String, PakfsException> failure, Stored stored) {
        this.container = container;
        this.footer = footer;
        this.failure = failure;
        this.stored = stored;
        int end = 0;
        while (end <= stored.encoded.length - 4) {
            encodedStarts.set(end);
            end += PakEntry.encodedLength(ByteReader.i32(stored.encoded, end), footer);
        }
        this.encodedLeftOver = Math.abs(stored.encoded.length - end);
    }

    /** Appends the entry at a location, which is parsed once here so that {@link #get} cannot fail. */
    void add(int location) throws PakfsException {
        if (count == locations.length) {
            locations = Arrays.copyOf(locations, count + count / 2 + 16);
            sizes = Arrays.copyOf(sizes, locations.length);
        }
        int number = count++;
        locations[number] = location;
        PakEntry entry;
        try {
            entry = parse(location);
        } catch (PakfsException e) {
            unreadable.set(number);
            sizes[number] = 1;
            if (++unreadableCount > MAX_UNREADABLE) {
                throw e;
            }
            return;
        }
        // Any number of paths may name one entry, so the size of the index does not bound this.
        blocks += entry.blockCount();
        Limit.BLOCKS.check(container, blocks);
        if (entry.isDeleted()) {
            deleted.set(number);
            return;
        }
        sizes[number] = entry.size();
        methods.add(entry.method());
        if (entry.isEncrypted()) {
            encrypted.set(number);
        }
        if (entry.offset() < footer.position() && (lastInFile == null || entry.offset() > lastInFile.offset())) {
            lastInFile = entry;
        }
    }

    /** Fails if most rows name no sound entry. That means another layout, so the rest cannot be trusted either. */
    void checkMostAreReadable() throws PakfsException {
        if (unreadableCount > count / 2) {
            parse(locations[unreadable.nextSetBit(0)]);
        }
    }

    PakEntry get(int entry) {
        try {
            return unreadable.get(entry) ? UNREADABLE : parse(locations[entry]);
        } catch (PakfsException e) {
            throw new IllegalStateException("the entry parsed when it was added", e);
        }
    }

    int count() {
        return count;
    }

    /** An unreadable entry counts as one byte, because nobody would try to read an empty file. */
    long size(int entry) {
        return sizes[entry];
    }

    boolean isDeleted(int entry) {
        return deleted.get(entry);
    }

    boolean isUnreadable(int entry) {
        return unreadable.get(entry);
    }

    int unreadableCount() {
        return unreadableCount;
    }

    /** The first unreadable entry, or -1. */
    int firstUnreadable() {
        return unreadable.nextSetBit(0);
    }

    /** How many bytes the encoded entries, read one after another, miss the end of their table by. */
    int encodedLeftOver() {
        return encodedLeftOver;
    }

    /** The entry with the highest offset, or null if the pak has no files. */
    @Nullable
    PakEntry lastInFile() {
        return lastInFile;
    }

    /** The first encrypted entry whose number is at least {@code from}, or -1. */
    int nextEncrypted(int from) {
        return encrypted.nextSetBit(from);
    }

    /** The compression methods that entries use. */
    List<Codec> codecs() {
        return methods.stream()
                .map(footer::codec)
                .filter(codec -> codec != Codec.NONE)
                .distinct()
                .toList();
    }

    private PakEntry parse(int location) throws PakfsException {
        if (location == DELETED_LOCATION || location == Integer.MAX_VALUE) {
            return PakEntry.DELETE_RECORD;
        }
        PakEntry entry = location >= 0 ? parseEncoded(location) : parseFull(~location);
        if (!entry.isDeleted() && (entry.size() < 0 || entry.storedSize() < 0 || entry.offset() < 0)) {
            throw failure.apply("an entry has a negative size or offset");
        }
        return entry;
    }

    private PakEntry parseEncoded(int location) throws PakfsException {
        if (encodedLeftOver == 0 && !encodedStarts.get(location)) {
            throw failure.apply("a path names byte " + location + " of the entries, where none starts");
        }
        return PakEntry.readEncoded(new ByteReader(stored.encoded, failure).seek(location), footer);
    }

    private PakEntry parseFull(int number) throws PakfsException {
        if (number >= stored.fullStarts.length) {
            throw failure.apply("a path names entry " + number + " of " + stored.fullStarts.length);
        }
        var in = new ByteReader(stored.full, failure).seek(stored.fullStarts[number]);
        PakEntry entry = PakEntry.read(in, footer.version());
        int iv = number * Encryption.IV_BYTES;
        byte[] ivs = stored.fullIvs;
        return ivs.length == 0 ? entry : entry.withIv(Arrays.copyOfRange(ivs, iv, iv + Encryption.IV_BYTES));
    }
}
