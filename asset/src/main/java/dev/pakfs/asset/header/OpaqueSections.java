package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A stretch of a legacy header between the tables that pakfs parses, such as the depends map and the asset registry
 * data. It is kept as stored, and moves as a whole.
 *
 * @param starts for each of the summary's offsets that points into the stretch, how far in
 */
@SuppressWarnings("ArrayRecordComponent")
public record OpaqueSections(byte[] bytes, Map<SummaryField, Integer> starts) {
    private static final List<SummaryField> OFFSETS = List.of(
            SummaryField.SOFT_OBJECT_PATH_OFFSET,
            SummaryField.GATHERABLE_TEXT_OFFSET,
            SummaryField.CELL_EXPORT_OFFSET,
            SummaryField.CELL_IMPORT_OFFSET,
            SummaryField.METADATA_OFFSET,
            SummaryField.DEPENDS_OFFSET,
            SummaryField.SOFT_PACKAGE_OFFSET,
            SummaryField.SEARCHABLE_NAMES_OFFSET,
            SummaryField.THUMBNAILS_OFFSET,
            SummaryField.IMPORT_HIERARCHY_OFFSET,
            SummaryField.ASSET_REGISTRY_OFFSET,
            SummaryField.WORLD_TILE_OFFSET);

    /** Reads from the reader's position to {@code end}. */
    static OpaqueSections read(ByteReader in, long end, LegacySummary summary) throws PakfsException {
        int start = in.skip(Math.max(0, end - in.position()));
        Map<SummaryField, Integer> starts = new EnumMap<>(SummaryField.class);
        for (SummaryField field : OFFSETS) {
            long offset = summary.get(field);
            if (offset >= start && offset <= in.position()) {
                starts.put(field, (int) offset - start);
            }
        }
        return new OpaqueSections(Arrays.copyOfRange(in.data(), start, in.position()), starts);
    }

    /** Appends the stretch to a header, and notes where its sections now lie. */
    void write(ByteWriter out, Map<SummaryField, Number> offsets) {
        starts.forEach((field, start) -> offsets.put(field, out.size() + start));
        out.bytes(bytes);
    }
}
