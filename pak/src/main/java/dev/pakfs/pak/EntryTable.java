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

/**
 * A pak's entries, kept as the bytes that its index has for them and parsed on demand. A location is a byte offset
 * into the encoded entries or, if negative, the complement of the number of a full one.
 */
final class EntryTable {
    /** The location of a delete record. */
    static final int DELETED_LOCATION = Integer.MIN_VALUE;

    private final String container;
    private final PakFooter footer;
    private final Function<String, PakfsException> failure;
    private final Stored stored;
    private final BitSet deleted = new BitSet();
    private final BitSet encrypted = new BitSet();
    private final Set<Integer> methods = new TreeSet<>();
    private int[] locations = new int[0];
    private long[] sizes = new long[0];
    private int size;
    private long blocks;

    /** The index's bytes: the encoded entries, the full ones with the offset of each, and their IVs under AES-CTR. */
    @SuppressWarnings("ArrayRecordComponent")
    record Stored(byte[] encoded, byte[] full, int[] fullStarts, byte[] fullIvs) {}

    EntryTable(String container, PakFooter footer, Function<String, PakfsException> failure, Stored stored) {
        this.container = container;
        this.footer = footer;
        this.failure = failure;
        this.stored = stored;
    }

    /** Appends the entry at a location, which is parsed once here so that {@link #get} cannot fail. */
    void add(int location) throws PakfsException {
        if (size == locations.length) {
            locations = Arrays.copyOf(locations, size + size / 2 + 16);
            sizes = Arrays.copyOf(sizes, locations.length);
        }
        PakEntry entry = parse(location);
        // Any number of paths may name one entry, so the size of the index does not bound this.
        blocks += entry.blockCount();
        Limit.BLOCKS.check(container, blocks);
        if (entry.isDeleted()) {
            deleted.set(size);
        } else if (entry.size() < 0 || entry.storedSize() < 0 || entry.offset() < 0) {
            throw failure.apply("an entry has a negative size or offset");
        } else {
            sizes[size] = entry.size();
            methods.add(entry.method());
            if (entry.isEncrypted()) {
                encrypted.set(size);
            }
        }
        locations[size++] = location;
    }

    PakEntry get(int entry) {
        try {
            return parse(locations[entry]);
        } catch (PakfsException e) {
            throw new IllegalStateException("the entry parsed when it was added", e);
        }
    }

    long size(int entry) {
        return sizes[entry];
    }

    boolean isDeleted(int entry) {
        return deleted.get(entry);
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
        } else if (location >= 0) {
            return PakEntry.readEncoded(new ByteReader(stored.encoded, failure).seek(location), footer);
        } else if (~location >= stored.fullStarts.length) {
            throw failure.apply("a path names entry " + ~location + " of " + stored.fullStarts.length);
        }
        var in = new ByteReader(stored.full, failure).seek(stored.fullStarts[~location]);
        PakEntry entry = PakEntry.read(in, footer.version());
        int iv = ~location * Encryption.IV_BYTES;
        byte[] ivs = stored.fullIvs;
        return ivs.length == 0 ? entry : entry.withIv(Arrays.copyOfRange(ivs, iv, iv + Encryption.IV_BYTES));
    }
}
