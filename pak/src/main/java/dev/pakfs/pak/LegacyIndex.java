package dev.pakfs.pak;

import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;

/**
 * The rows of an index before version 10: each a path and a full entry. They are split before any path is used, because
 * a layout with other fields turns numbers into paths.
 *
 * @param pathStarts where each path lies in the index
 * @param entries the full entries, end to end, in the stock layout
 * @param leftOver the bytes of the index after its last row
 * @param hasStrayBlockCounts whether empty files have the block count that repak writes for them in a compressed pak
 */
@SuppressWarnings("ArrayRecordComponent")
record LegacyIndex(int[] pathStarts, byte[] entries, int[] entryStarts, int leftOver, boolean hasStrayBlockCounts) {

    /** Reads the rows in the stock layout or, if only that fits the index, in repak's. */
    static LegacyIndex read(ByteReader in, PakFooter footer) throws PakfsException {
        int start = in.position();
        try {
            LegacyIndex stock = read(in, footer.version(), false);
            return stock.fits(footer)
                    ? stock
                    : withStrayBlockCounts(in.seek(start), footer).orElse(stock);
        } catch (PakfsException e) {
            return withStrayBlockCounts(in.seek(start), footer).orElseThrow(() -> e);
        }
    }

    private static Optional<LegacyIndex> withStrayBlockCounts(ByteReader in, PakFooter footer) {
        try {
            return Optional.of(read(in, footer.version(), true)).filter(rows -> rows.fits(footer));
        } catch (PakfsException e) {
            return Optional.empty();
        }
    }

    private static LegacyIndex read(ByteReader in, PakVersion version, boolean strayBlockCounts) throws PakfsException {
        int[] pathStarts = new int[in.count(4 + PakEntry.MIN_BYTES)];
        int[] entryStarts = new int[pathStarts.length];
        var entries = new ByteWriter();
        for (int row = 0; row < pathStarts.length; row++) {
            pathStarts[row] = in.position();
            long length = in.i32();
            if (length == 0) {
                throw in.fail("row " + row + " has no path");
            }
            in.skip(length < 0 ? -2 * length : length);
            entryStarts[row] = entries.size();
            PakEntry.read(in, version, strayBlockCounts).write(entries, version, false);
        }
        return new LegacyIndex(pathStarts, entries.toArray(), entryStarts, in.remaining(), strayBlockCounts);
    }

    private boolean fits(PakFooter footer) {
        return leftOver < (footer.indexEncrypted() ? Encryption.UNIT : 1);
    }
}
