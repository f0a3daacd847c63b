package dev.pakfs.pak;

import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Checks that payloads lie where the index says. Some games add fields to every entry; their index still parses, and
 * every file would be read shifted. A stock pak's last record ends exactly at its index, and then nothing is read here.
 */
final class LayoutCheck {
    private static final int SAMPLES = 4;
    private static final int MAX_SAMPLE_BYTES = 1 << 20;
    private static final int MAX_SEARCHED_BYTES = 64 << 10;
    /** The most that a game's own fields are taken to add to a record, or to remove. */
    private static final int MAX_SHIFT = 256;

    private final Storage file;
    private final PakFooter footer;
    private final EntryTable entries;

    LayoutCheck(Storage file, PakFooter footer, EntryTable entries) {
        this.file = file;
        this.footer = footer;
        this.entries = entries;
    }

    /**
     * The evidence for a layout that we do not know, if there is any.
     *
     * @param indexStart where the first of the indexes begins
     * @param leftOver how many bytes of the indexes no field explains
     */
    Optional<String> findMismatch(long indexStart, int leftOver) throws PakfsException {
        PakEntry last = entries.lastInFile();
        long gap = last == null ? 0 : indexStart - last.offset() - recordSize(last);
        if (gap == 0 && leftOver == 0) {
            return Optional.empty();
        }
        boolean hashFails = false;
        for (PakEntry sample : samples()) {
            byte[] hash = storedHash(sample);
            if (hash.length > 0
                    && Arrays.equals(Sha1.of(file.range(payloadStart(sample), sample.storedSize())), hash)) {
                return Optional.empty();
            }
            // Other packers hash the plain bytes, so a mismatch says little unless the file is stored as it is.
            hashFails |= hash.length > 0 && sample.method() == 0 && !sample.isEncrypted();
            int shift = hash.length > 0 && sample.storedSize() <= MAX_SEARCHED_BYTES ? findShift(sample, hash) : 0;
            if (shift != 0) {
                return Optional.of("each file lies " + Math.abs(shift) + " bytes from where a stock engine puts it");
            }
        }
        if (leftOver > 0 && (gap != 0 || hashFails)) {
            return Optional.of(leftOver + " bytes are left over");
        } else if (gap != 0
                && Math.abs(gap) <= MAX_SHIFT
                && (hashFails || (gap > 0 && !isZeros(indexStart - gap, (int) gap)))) {
            return Optional.of("its last file ends " + Math.abs(gap) + " bytes from the index");
        }
        return Optional.empty();
    }

    private long recordSize(PakEntry entry) {
        return entry.headerSize(footer.version())
                + (entry.isEncrypted() ? Encryption.padded(entry.storedSize()) : entry.storedSize());
    }

    /** The first few small entries that lie inside the file. */
    private List<PakEntry> samples() {
        return IntStream.range(0, entries.count())
                .filter(number -> entries.size(number) > 0 && !entries.isUnreadable(number))
                .mapToObj(entries::get)
                .filter(entry -> entry.storedSize() <= MAX_SAMPLE_BYTES
                        && entry.offset() <= footer.position() - recordSize(entry))
                .limit(SAMPLES)
                .toList();
    }

    /** The entry's SHA-1 from the index or from its record, or no bytes if the packer stored none. */
    private byte[] storedHash(PakEntry entry) throws PakfsException {
        byte[] hash =
                entry.hash() != null ? entry.hash() : file.bytes(entry.offset() + PakEntry.HASH_FIELD, Sha1.BYTES);
        return Sha1.isAbsent(hash) ? new byte[0] : hash;
    }

    private long payloadStart(PakEntry entry) {
        return entry.offset() + entry.headerSize(footer.version());
    }

    /** How far from its expected place the payload matches its hash, or 0 if it does so nowhere near. */
    private int findShift(PakEntry entry, byte[] hash) throws PakfsException {
        int size = (int) entry.storedSize();
        long from = payloadStart(entry) - PakEntry.MIN_BYTES;
        byte[] near = file.bytes(from, (int) Math.min(PakEntry.MIN_BYTES + size + MAX_SHIFT, footer.position() - from));
        for (int at = 0; at + size <= near.length; at++) {
            if (Arrays.equals(Sha1.of(Arrays.copyOfRange(near, at, at + size)), hash)) {
                return at - PakEntry.MIN_BYTES;
            }
        }
        return 0;
    }

    private boolean isZeros(long position, int length) throws PakfsException {
        return Arrays.equals(file.bytes(position, length), new byte[length]);
    }
}
