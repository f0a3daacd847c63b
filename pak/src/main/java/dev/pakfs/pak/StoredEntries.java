package dev.pakfs.pak;

import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.KeyRing;

/** Where a pak's entries lie. That needs a key only if the index is encrypted. */
public final class StoredEntries {
    private StoredEntries() {}

    /** The entries are numbered as in {@link Pak}. Each extent is a whole record: header, payload and padding. */
    public static Extents of(Storage file, KeyRing keys) throws PakfsException {
        PakFooter footer = new FooterSearch(file).find();
        PakIndex index = new IndexReader(file, footer, keys).read();
        var extents = new Extents.Builder();
        for (int number = 0; number < index.names().size(); number++) {
            PakEntry entry = index.entries().get(number);
            if (!entry.isDeleted() && entry.offset() < footer.position()) {
                extents.add(number, entry.offset(), entry.offset() + recordSize(entry, footer));
            }
        }
        return extents.build();
    }

    /** Fails with the reason if the file does not end in the footer of a supported pak. */
    public static void checkFooter(Storage file) throws PakfsException {
        new FooterSearch(file).find();
    }

    /** The size of an entry's header, payload and padding, cut off at the footer. */
    static long recordSize(PakEntry entry, PakFooter footer) {
        long room = footer.position() - entry.offset();
        long payload = Math.min(entry.storedSize(), room);
        long size = entry.headerSize(footer.version()) + (entry.isEncrypted() ? Encryption.padded(payload) : payload);
        long[] blockBounds = entry.blockBounds();
        for (int i = 0; i < blockBounds.length; i += 2) {
            long length = blockBounds[i + 1] - blockBounds[i];
            size = Math.max(size, blockBounds[i] + (entry.isEncrypted() ? Encryption.padded(length) : length));
        }
        return Math.min(size, room);
    }
}
