package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The sizes of a legacy header's import and export rows, and so the fields that they have. The sizes are measured and
 * not derived from the version, since a shipped package stores none, and UE 5.7 and 5.8 share theirs.
 */
public record LegacyRowSizes(boolean ue5, int importRow, int exportRow) {
    private static final List<Integer> IMPORT_ROWS = List.of(28, 32, 36, 40);
    private static final List<Integer> UE4_EXPORT_ROWS = List.of(104, 68, 72, 96, 108, 112);
    private static final List<Integer> UE5_EXPORT_ROWS = List.of(96, 104, 108, 112);
    private static final int EXPORT_ROW_OF_4_14 = 96;

    /** Each table ends where the next begins. */
    static LegacyRowSizes measure(LegacySummary summary, ByteReader in) throws PakfsException {
        boolean ue5 = summary.version().isUe5();
        long exportsAt = summary.get(SummaryField.EXPORT_OFFSET);
        long importBytes = exportsAt - summary.get(SummaryField.IMPORT_OFFSET);
        long exports = summary.get(SummaryField.EXPORT_COUNT);
        // The cooks of UE 4.14 give no offset for what follows the exports.
        long exportBytes = Stream.of(
                        SummaryField.CELL_EXPORT_OFFSET, SummaryField.CELL_IMPORT_OFFSET, SummaryField.DEPENDS_OFFSET)
                .mapToLong(field -> summary.get(field) - exportsAt)
                .filter(bytes -> bytes > 0)
                .min()
                .orElse(exports * EXPORT_ROW_OF_4_14);
        return new LegacyRowSizes(
                ue5,
                rowSize(summary.get(SummaryField.IMPORT_COUNT), importBytes, IMPORT_ROWS, in),
                rowSize(exports, exportBytes, ue5 ? UE5_EXPORT_ROWS : UE4_EXPORT_ROWS, in));
    }

    private static int rowSize(long count, long bytes, List<Integer> known, ByteReader in) throws PakfsException {
        for (int size : known) {
            if (count == 0 || bytes == size * count) {
                return size;
            }
        }
        throw in.fail(count + " rows in " + bytes + " bytes have no size that we know");
    }

    boolean importHasPackageName() {
        return importRow >= 36;
    }

    boolean importHasOptionalFlag() {
        return importRow == 32 || importRow == 40;
    }

    /** From UE 4.14, which also brought the preload dependencies. */
    boolean exportHasTemplate() {
        return exportRow >= EXPORT_ROW_OF_4_14;
    }

    /** From UE 4.16 an export's size and offset take 8 bytes. */
    int exportSizeBytes() {
        return ue5 || exportRow >= 104 ? Long.BYTES : Integer.BYTES;
    }

    /** UE 5.1 dropped the package GUID, and added the flag of an inherited instance. */
    boolean exportHasGuid() {
        return !ue5 || exportRow == 104 || exportRow == 108;
    }

    boolean exportHasAssetFlag() {
        return exportRow >= 72;
    }

    boolean exportHasPublicHashFlag() {
        return ue5 && exportRow != 104;
    }

    /** From UE 5.4, a package with tagged properties says where they lie in each export. */
    boolean exportHasPropertyRange() {
        return ue5 && exportRow == 112;
    }
}
