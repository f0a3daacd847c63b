package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A header with the bytes of its exports. It reads through the files that it was made from, and closes them. */
public final class CookedPackage implements Closeable {
    /** The number that starts a legacy header and ends its export data. */
    public static final int TAG = 0x9E2A83C1;

    private static final int FIRST_READ = 1 << 16;
    private static final int MAX_OUTER_DEPTH = 256;

    private final String subject;
    private final PackageHeader header;
    private final byte[] headerBytes;
    private final Content exportData;
    private final long[] exportOffsets;
    private final List<Content> files;

    private CookedPackage(
            String subject, PackageHeader header, byte[] headerBytes, List<Content> files, Content exportData) {
        this.files = files;
        this.subject = subject;
        this.header = header;
        this.headerBytes = headerBytes;
        this.exportData = exportData;
        this.exportOffsets = header.exportOffsets();
    }

    /**
     * Reads the header, and none of the exports.
     *
     * @param uexp the {@code .uexp} beside a legacy header, which continues its file
     * @param subject names the package in messages
     */
    public static CookedPackage read(Content file, @Nullable Content uexp, String subject) throws PakfsException {
        Function<String, PakfsException> failure = problem -> new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                subject,
                "its package header cannot be parsed (" + problem + ")",
                "It is damaged, or from a modified engine");
        var start = new ByteReader(file.bytes(0, (int) Math.min(file.size(), FIRST_READ)), failure);
        int magic = start.i32();
        if (magic == Integer.reverseBytes(TAG)) {
            throw unsupported(subject, "it was cooked for a big-endian console");
        }
        LegacySummary summary = magic == TAG ? LegacySummary.read(start, subject) : null;
        long size = summary != null ? summary.get(SummaryField.HEADER_SIZE) : ZenHeader.sizeIn(start);
        if (size < 0 || size > Math.min(file.size(), PackageHeader.MAX_BYTES)) {
            throw start.fail("it claims " + size + " bytes");
        }
        byte[] bytes = size <= FIRST_READ ? Arrays.copyOf(start.data(), (int) size) : file.bytes(0, (int) size);
        var in = new ByteReader(bytes, failure);
        PackageHeader header = summary != null ? LegacyFormat.read(in, summary) : ZenHeader.read(in);
        checkReferences(header, in);
        // A small file has been read whole, and reading its exports from it would decompress its block again.
        Content whole = file.size() <= FIRST_READ ? Content.of(start.data()) : file;
        Content rest = whole.range(size, file.size() - size);
        return uexp == null
                ? new CookedPackage(subject, header, bytes, List.of(file), rest)
                : new CookedPackage(
                        subject, header, bytes, List.of(file, uexp), new JoinedContent(List.of(rest, uexp)));
    }

    /** A package that is made here. Closing it leaves the pieces of its export data open. */
    public static CookedPackage of(String subject, PackageHeader header, List<Content> exportData) {
        return new CookedPackage(subject, header, header.write(), List.of(), new JoinedContent(exportData));
    }

    /** The failure for a sound package that is of a kind which is not read. */
    static PakfsException unsupported(String subject, String why) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                subject,
                why + ", and pakfs does not read the headers of such packages",
                "Its files can still be listed, read and packed");
    }

    public String subject() {
        return subject;
    }

    public PackageHeader header() {
        return header;
    }

    /** The size of the header as it is stored. */
    public int headerSize() {
        return headerBytes.length;
    }

    /** The header alone, which in a legacy package is the {@code .uasset}. */
    public Content headerData() {
        return Content.of(headerBytes);
    }

    /** The header and then the export data, which in a Zen package is the chunk. */
    public Content whole() {
        return new JoinedContent(List.of(headerData(), exportData));
    }

    /** Whether writing the header gives its stored bytes. If not, a modified engine put in what an edit would lose. */
    public boolean isLossless() {
        return Arrays.equals(header.write(), headerBytes);
    }

    /** All that follows the header: the exports, and perhaps inline bulk data and {@link #TAG}. */
    public Content exportData() {
        return exportData;
    }

    /** Where an export starts in the {@link #exportData}. */
    public long exportOffset(int index) {
        return exportOffsets[index];
    }

    /** The bytes of one export. It fails if the header puts them outside the export data. */
    public Content export(int index) throws PakfsException {
        PackageHeader.Export export = header.exports().get(index);
        long offset = exportOffsets[index];
        if (offset < 0 || export.size() < 0 || export.size() > exportData.size() - offset) {
            throw staleSizes("its header gives the export " + export.name() + " " + export.size() + " bytes at "
                    + offset + ", but the export data has only " + exportData.size());
        }
        return exportData.range(offset, export.size());
    }

    /** Where the last export ends in the export data. It fails if any lies outside. */
    public long exportsEnd() throws PakfsException {
        long end = 0;
        for (int index = 0; index < exportOffsets.length; index++) {
            end = Math.max(end, export(index).size() + exportOffsets[index]);
        }
        return end;
    }

    /** Whether {@link #TAG} follows the exports. */
    public boolean endsWithTag() throws PakfsException {
        long at = exportData.size() - Integer.BYTES;
        return at >= exportsEnd() && ByteReader.i32(exportData.bytes(at, Integer.BYTES), 0) == TAG;
    }

    /**
     * Fails if the export map does not agree with the export data, as after an edit by hand. Data that ends in {@link #TAG}
     * shows even a small difference.
     */
    public void checkExports() throws PakfsException {
        if (header instanceof LegacyHeader
                && exportData.size() == 0
                && header.exports().stream().anyMatch(export -> export.size() > 0)) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING, subject, "its .uexp is missing or empty", "Put it beside the header");
        }
        long stated = exportsEnd();
        long stored = exportData.size() - Integer.BYTES;
        boolean hasTag = stored >= 0 && ByteReader.i32(exportData.bytes(stored, Integer.BYTES), 0) == TAG;
        if (hasTag && (stored < stated || (stored > stated && !mayHaveMore()))) {
            throw staleSizes("its header gives its exports " + stated + " bytes, but the export data has " + stored);
        }
    }

    /** Bulk data may lie between the exports and the tag, and only from UE 5.2 does the header say whether it does. */
    private boolean mayHaveMore() {
        return header.possibleEngines().stream().noneMatch(engine -> engine.dataResourceVersion() > 0)
                || header.bulkData().stream().anyMatch(BulkDataEntry::followsExports);
    }

    private PakfsException staleSizes(String problem) {
        return new PakfsException(
                PakfsException.Kind.DAMAGED,
                subject,
                problem,
                "Save it again with a tool that updates the export sizes, or cook it again");
    }

    @Override
    public void close() {
        files.forEach(Content::close);
    }

    private static void checkReferences(PackageHeader header, ByteReader in) throws PakfsException {
        List<ObjectRef> refs = new ArrayList<>();
        header.imports().forEach(row -> Collections.addAll(refs, row.target(), row.outer()));
        header.exports()
                .forEach(row -> Collections.addAll(refs, row.outer(), row.type(), row.parent(), row.template()));
        for (ObjectRef ref : refs) {
            int depth = 0;
            for (ObjectRef step = ref; step.isRow(); step = header.outerOf(step)) {
                int rows = (step.kind() == ObjectRef.Kind.EXPORT ? header.exports() : header.imports()).size();
                if (step.index() < 0 || step.index() >= rows || ++depth > MAX_OUTER_DEPTH) {
                    throw in.fail("an object's index is out of range, or its outers form a cycle");
                }
            }
        }
    }
}
