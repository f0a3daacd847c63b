package dev.pakfs.asset.object.edit;

import static dev.pakfs.asset.header.BulkDataEntry.AT_END_OF_FILE;
import static dev.pakfs.asset.header.BulkDataEntry.IN_SEPARATE_FILE;
import static dev.pakfs.asset.header.BulkDataEntry.NO_OFFSET_FIX_UP;
import static dev.pakfs.asset.header.BulkDataEntry.SIZE_64_BIT;

import dev.pakfs.asset.header.BulkDataEntry;
import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Corrects the positions that a package stores of its own native data, which an edit of another size has moved. From UE
 * 5.2 they are in the header's table of bulk data. Before, they are file offsets inside the native data, which pakfs does
 * not parse, so they are found by where they point.
 */
final class StoredPositions {

    /** The flags, the element count and the size that precede a payload's offset. */
    private static final int DESCRIPTION_BYTES = 12;

    private static final int MAX_FORMATS = 4;

    private final LegacyHeader header;
    private final Function<String, PakfsException> unsafe;

    /** {@code unsafe} words the refusal of an edit. */
    StoredPositions(LegacyHeader header, Function<String, PakfsException> unsafe) {
        this.header = header;
        this.unsafe = unsafe;
    }

    /** The table of bulk data, in which an inline payload's offset counts from the start of its export. */
    DataResources moveDataResources(List<MovedExport> exports) throws PakfsException {
        if (exports.stream().allMatch(export -> export.growth() == 0)) {
            return header.dataResources();
        }
        List<DataResources.Row> rows = new ArrayList<>();
        for (DataResources.Row row : header.dataResources().rows()) {
            BulkDataEntry entry = row.entry();
            long offset = entry.offset();
            if (entry.isInline() && !entry.followsExports()) {
                offset += growthBefore(rows.size(), exports);
            }
            rows.add(new DataResources.Row(
                    row.flags(),
                    new BulkDataEntry(
                            offset, entry.duplicateOffset(), entry.size(), entry.flags(), entry.cookedIndex()),
                    row.rawSize(),
                    row.owner()));
        }
        return new DataResources(header.dataResources().version(), rows);
    }

    /**
     * How far an inline payload has moved within its export. Zen does not record which export that is, so it is the one
     * that has the payload's number just before that offset. The number 0 is found by chance too, and then more must agree.
     */
    private int growthBefore(int number, List<MovedExport> exports) throws PakfsException {
        List<DataResources.Row> rows = header.dataResources().rows();
        List<MovedExport> owners = possibleOwners(number, exports);
        BulkDataEntry entry = rows.get(number).entry();
        List<MovedExport> withFormat = owners.stream()
                .filter(export -> followsFormatName(export, entry))
                .toList();
        owners = withFormat.isEmpty() ? owners : withFormat;
        if (owners.size() > 1 && number + 1 < rows.size()) {
            // Payloads are numbered in the order of their exports.
            long latest = possibleOwners(number + 1, exports).stream()
                    .mapToLong(MovedExport::offset)
                    .max()
                    .orElse(Long.MAX_VALUE);
            owners = owners.stream().filter(export -> export.offset() <= latest).toList();
        }
        List<Integer> growths =
                owners.stream().map(MovedExport::growth).distinct().toList();
        if (growths.size() != 1 && entry.size() != 0) {
            throw unsafe.apply(
                    "it may move bulk data, and pakfs cannot tell which export payload " + number + " lies in");
        }
        return growths.size() == 1 ? growths.get(0) : 0;
    }

    private List<MovedExport> possibleOwners(int number, List<MovedExport> exports) {
        DataResources.Row row = header.dataResources().rows().get(number);
        BulkDataEntry entry = row.entry();
        return exports.stream()
                .filter(export ->
                        row.owner() == 0 || row.owner() == export.decoded().index() + 1)
                .filter(export -> {
                    long start = entry.offset() + export.growth();
                    return entry.isInline()
                            && start - Integer.BYTES >= export.undecodedStart()
                            && entry.size() >= 0
                            && entry.size() <= export.bytes().length - start
                            && ByteReader.i32(export.bytes(), (int) start - Integer.BYTES) == number;
                })
                .toList();
    }

    /** Cooked collision and navigation data is a list of payloads: a small count, and a format's name before each. */
    private boolean followsFormatName(MovedExport export, BulkDataEntry entry) {
        int count = (int) entry.offset() + export.growth() - 4 - 8 - 4;
        if (count < 0) {
            return false;
        }
        int formats = ByteReader.i32(export.bytes(), count);
        long name = ByteReader.i64(export.bytes(), count + 4);
        return formats > 0
                && formats <= MAX_FORMATS
                && name >= 0
                && name < header.names().size();
    }

    /**
     * Corrects an export of an engine before UE 5.2.
     *
     * @param oldEnd where it ended in the legacy file as cooked
     * @param shift how far its undecoded data has moved in that file
     */
    void moveFileOffsets(MovedExport export, long oldEnd, long shift) throws PakfsException {
        byte[] bytes = export.bytes();
        ByteBuffer patched = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = export.undecodedStart(); shift != 0 && at <= bytes.length - Long.BYTES; at++) {
            long value = patched.getLong(at);
            long afterField = oldEnd - bytes.length + at + Long.BYTES;
            if (value < afterField - Long.BYTES || value > oldEnd) {
                continue;
            }
            long payloadSize = value == afterField ? inlinePayloadSize(bytes, at) : -1;
            if (payloadSize >= 0 || followsPixelFormat(bytes, at)) {
                patched.putLong(at, value + shift);
                at += (int) (Long.BYTES - 1 + Math.max(0, payloadSize));
            } else if (value == afterField || value == afterField - Long.BYTES || value == oldEnd) {
                throw unsafe.apply(
                        "it would move the native data of " + export.decoded().name()
                                + ", which holds a position in the file that pakfs does not understand");
            }
        }
    }

    /**
     * Whether an export has a payload in a bulk file whose offset counts from the summary's start of bulk data. That
     * field must then keep its value, although the exports no longer end there.
     */
    static boolean countsFromBulkDataStart(MovedExport export) {
        byte[] bytes = export.bytes();
        for (int at = export.undecodedStart(); at <= bytes.length - DESCRIPTION_BYTES - Long.BYTES; at++) {
            int flags = ByteReader.i32(bytes, at);
            int size = ByteReader.i32(bytes, at + 8);
            boolean isSeparate = (flags & (AT_END_OF_FILE | IN_SEPARATE_FILE)) == (AT_END_OF_FILE | IN_SEPARATE_FILE);
            if (isSeparate
                    && flags > 0
                    && flags < NO_OFFSET_FIX_UP
                    && size > 0
                    && size == ByteReader.i32(bytes, at + 4)) {
                return true;
            }
        }
        return false;
    }

    /** The size of the payload whose offset field is here, or -1 if the bytes before it describe none. */
    private static long inlinePayloadSize(byte[] bytes, int at) {
        boolean isWide = at >= 20
                && (ByteReader.i32(bytes, at - 20) & ~(NO_OFFSET_FIX_UP | 0x4F8)) == SIZE_64_BIT
                && ByteReader.i32(bytes, at - 4) == 0;
        if (at < DESCRIPTION_BYTES) {
            return -1;
        }
        int flags = ByteReader.i32(bytes, at - (isWide ? 20 : DESCRIPTION_BYTES));
        long size = isWide ? ByteReader.i64(bytes, at - 8) : ByteReader.i32(bytes, at - 4);
        boolean isInline =
                flags >= 0 && flags < 2 * NO_OFFSET_FIX_UP && (flags & (AT_END_OF_FILE | IN_SEPARATE_FILE)) == 0;
        return isInline && size <= bytes.length - at - Long.BYTES ? size : -1;
    }

    /** In UE4 a texture's pixel format is followed by the position of the next one. UE5 stores a distance there. */
    private boolean followsPixelFormat(byte[] bytes, int at) {
        int name = at < Long.BYTES || ByteReader.i32(bytes, at - 4) != 0 ? -1 : ByteReader.i32(bytes, at - 8);
        return header.summary().version().ue5() == 0
                && name >= 0
                && name < header.names().size()
                && header.names().get(name).startsWith("PF_");
    }
}
