package dev.pakfs.asset.media;

import static dev.pakfs.asset.header.BulkDataEntry.AT_END_OF_FILE;
import static dev.pakfs.asset.header.BulkDataEntry.BAD_DATA_VERSION;
import static dev.pakfs.asset.header.BulkDataEntry.COMPRESSED;
import static dev.pakfs.asset.header.BulkDataEntry.DUPLICATED;
import static dev.pakfs.asset.header.BulkDataEntry.MEMORY_MAPPED;
import static dev.pakfs.asset.header.BulkDataEntry.NO_OFFSET_FIX_UP;
import static dev.pakfs.asset.header.BulkDataEntry.OPTIONAL;
import static dev.pakfs.asset.header.BulkDataEntry.SIZE_64_BIT;
import static dev.pakfs.asset.header.BulkDataEntry.UNUSED;

import dev.pakfs.asset.header.BulkDataEntry;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.SummaryField;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Reads the fields of an export, and steps over the payloads between them, which may be very large. */
final class TailReader {
    /** How far into an export its tail is looked for. The properties of textures and sounds take a few hundred bytes. */
    private static final int SEARCHED_BYTES = 1 << 16;

    private static final int MAX_ARRAY = 1 << 20;
    private static final int MAX_NAME = 1024;

    private final CookedPackage cooked;
    private final PayloadFiles files;
    private final int export;
    private final String subject;
    private final Content content;
    private final List<BulkDataEntry> bulkDataMap;
    private final byte[] start;
    private long position;

    TailReader(CookedPackage cooked, PayloadFiles files, int export) throws PakfsException {
        this.cooked = cooked;
        this.files = files;
        this.export = export;
        subject = cooked.header().exports().get(export).name() + " of " + cooked.subject();
        content = cooked.export(export);
        bulkDataMap = cooked.header().bulkData();
        start = content.bytes(0, (int) Math.min(content.size(), SEARCHED_BYTES));
    }

    /** The export's first bytes, in which to search for the tail. */
    byte[] start() {
        return start;
    }

    /** The name that a reference in {@link #start} stands for; empty if there is none at that place. */
    String nameAt(int at) {
        List<String> names = cooked.header().names();
        boolean isName =
                at >= 0 && at + 8 <= start.length && Long.compareUnsigned(ByteReader.i64(start, at), names.size()) < 0;
        return isName ? names.get(ByteReader.i32(start, at)) : "";
    }

    PakfsException fail(String problem) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED, subject, problem, "Its stored bytes are in the asset view");
    }

    /** Whether a failure is about the export's bytes, and not about reading them from their container. */
    boolean isOwnFailure(PakfsException failure) {
        return failure.subject().equals(subject);
    }

    void seek(long target) {
        position = target;
    }

    long remaining() {
        return content.size() - position;
    }

    void skip(long length) throws PakfsException {
        if (length < 0 || length > remaining()) {
            throw fail("it needs " + length + " bytes at offset " + position + ", where " + remaining() + " are left");
        }
        position += length;
    }

    /** The next bytes, with a reader of their own. */
    ByteReader take(int length) throws PakfsException {
        skip(length);
        long from = position - length;
        return new ByteReader(
                position <= start.length
                        ? Arrays.copyOfRange(start, (int) from, (int) position)
                        : content.bytes(from, length),
                this::fail);
    }

    int i32() throws PakfsException {
        return take(4).i32();
    }

    boolean bool32() throws PakfsException {
        return take(4).bool32();
    }

    int count(int most) throws PakfsException {
        int count = i32();
        if (count < 0 || count > most) {
            throw fail("it has a count of " + Integer.toUnsignedString(count) + ", over the limit of " + most);
        }
        return count;
    }

    int[] i32Array() throws PakfsException {
        int count = count(MAX_ARRAY);
        byte[] bytes = take(4 * count).data();
        return IntStream.range(0, count).map(i -> ByteReader.i32(bytes, 4 * i)).toArray();
    }

    /** A narrow {@code FString}. */
    String string() throws PakfsException {
        int length = count(MAX_NAME);
        return take(length).padded(length);
    }

    /** Reads an {@code FByteBulkData}: a row of the package's bulk data map or, if it has none, a description in place. */
    BulkPayload payload() throws PakfsException {
        BulkDataEntry entry =
                bulkDataMap.isEmpty() ? describedInPlace() : bulkDataMap.get(count(bulkDataMap.size() - 1));
        int flags = entry.flags();
        if ((flags & UNUSED) != 0 || entry.size() == 0) {
            return noPayload();
        }
        BulkPayload payload;
        if (!entry.isInline()) {
            payload = files.payload(suffixOf(entry), entry.offset(), entry.size());
        } else if (entry.followsExports()) {
            payload = files.payload(PackageFile.EXPORTS, entry.offset() - cooked.headerSize(), entry.size());
        } else {
            payload = files.payload(PackageFile.EXPORTS, cooked.exportOffset(export) + position, entry.size());
            skip(entry.size());
        }
        return (flags & COMPRESSED) == 0 ? payload : files.absent("it is compressed apart from its container");
    }

    BulkPayload noPayload() {
        return files.absent("the cook left it out");
    }

    private BulkDataEntry describedInPlace() throws PakfsException {
        int flags = i32();
        int width = (flags & SIZE_64_BIT) == 0 ? 4 : 8;
        ByteReader in = take(2 * width + 8).seek(width);
        long size = width == 4 ? in.i32() : in.i64();
        long offset = in.i64();
        skip(((flags & BAD_DATA_VERSION) == 0 ? 0 : 2) + ((flags & DUPLICATED) == 0 ? 0L : 4L + width + 8));
        if ((flags & (AT_END_OF_FILE | NO_OFFSET_FIX_UP)) == AT_END_OF_FILE) {
            if (!(cooked.header() instanceof LegacyHeader legacy)) {
                throw fail("a payload's offset counts from a legacy header, which the package no longer has");
            }
            offset += legacy.summary().get(SummaryField.BULK_DATA_START);
        }
        return new BulkDataEntry(offset, -1, size, flags, 0);
    }

    private static String suffixOf(BulkDataEntry entry) {
        String number = entry.cookedIndex() == 0 ? "" : String.format(Locale.ROOT, ".%03d", entry.cookedIndex());
        if ((entry.flags() & OPTIONAL) != 0) {
            return number + ".uptnl";
        }
        return (entry.flags() & MEMORY_MAPPED) != 0 ? ".m.ubulk" : number + ".ubulk";
    }
}
