package dev.pakfs.iostore;

import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The chunk that lists a container's packages and what each imports. The engine sees no package that it omits. UE4's
 * stores no version, and counts as 0 here.
 */
public final class ContainerHeader {
    static final int NEWEST = 5;

    static final int MAGIC = 0x496F436E;

    private final byte[] bytes;
    private final int version;
    private final long[] packages;
    private final StoreEntryTable imports;
    private long[] optionalPackages = new long[0];
    private @Nullable StoreEntryTable optionalImports;
    private final List<Link> redirects = new ArrayList<>();
    private final List<Link> localized = new ArrayList<>();
    private long[] softTargets = new long[0];
    private @Nullable StoreEntryTable softReferences;

    /**
     * A redirect or a localized variant: the target is loaded instead of the source. UE5 does not list
     * a localized package's variants, so their id is 0.
     *
     * @param name in UE5 the source's name; in UE4 the culture, or nothing
     */
    public record Link(long source, long target, String name) {}

    /** A version, with the size of its store entries, of which UE4 has two. */
    public record Form(int version, int rowSize) {
        static final int LONG_ROW = 32;

        public Form {
            if (!exists(version, rowSize)) {
                throw new IllegalArgumentException(
                        "there is no container header " + version + " with rows of " + rowSize);
            }
        }

        public static boolean exists(int version, int rowSize) {
            boolean rowFits = rowSize == usualRow(version) || (version == 0 && rowSize == 16);
            return version >= 0 && version <= NEWEST && rowFits;
        }

        public static Form of(int version) {
            return new Form(version, usualRow(version));
        }

        /** The form that the last engine with this TOC version wrote. */
        public static Form usualFor(TocVersion toc) {
            boolean isUe4 = ChunkTypes.usualFor(toc) == ChunkTypes.UE4;
            return of(isUe4 ? 0 : toc.has(TocVersion.Feature.SHORT_METAS) ? NEWEST : 3);
        }

        public ChunkTypes types() {
            return version == 0 ? ChunkTypes.UE4 : ChunkTypes.UE5;
        }

        private static int usualRow(int version) {
            return version == 0 ? LONG_ROW : version < 3 ? 24 : 16;
        }
    }

    public ContainerHeader(ByteReader in, long containerId) throws PakfsException {
        if (in.remaining() < 8 || !isKnown(in.data(), containerId)) {
            throw in.fail("its version is unknown");
        }
        bytes = in.data();
        version = in.i32() == MAGIC ? in.i32() : 0;
        in.seek(version == 0 ? 12 : version == 1 ? 20 : 16);
        if (version == 0) {
            // The two halves of a name batch that nothing uses.
            in.skip(in.count(1));
            in.skip(in.count(1));
        }
        packages = ids(in);
        imports = StoreEntryTable.ofImports(in, version, packages.length);
        if (version == 0) {
            readUe4Tables(in);
        } else {
            readTables(in);
        }
    }

    /** Whether a header that starts with these 8 bytes is of a version that we know. UE4's starts with the id. */
    static boolean isKnown(byte[] start, long containerId) {
        int version = ByteReader.i32(start, 4);
        return ByteReader.i32(start, 0) == MAGIC
                ? version >= 1 && version <= NEWEST
                : ByteReader.i64(start, 0) == containerId;
    }

    public int version() {
        return version;
    }

    public Form form() {
        return new Form(version, imports.rowSize());
    }

    /** The chunk as it is stored, which the caller must not change. */
    public byte[] bytes() {
        return bytes;
    }

    public StoreEntry entry(int row) {
        return imports.entry(row, version, hasSoftReferences() ? softReferences(row) : null);
    }

    public long optionalId(int row) {
        return optionalPackages[row];
    }

    public StoreEntry optionalEntry(int row) {
        return requireNonNull(optionalImports).entry(row, version, null);
    }

    public int packageCount() {
        return packages.length;
    }

    public long packageId(int row) {
        return packages[row];
    }

    /** The imported packages' ids in the stored order, which a UE5 package's import map counts on. */
    public long[] imports(int row) {
        return imports.ids(row);
    }

    /** The number of packages with an editor-only segment here. They add nothing to the graph. */
    public int optionalCount() {
        return optionalPackages.length;
    }

    public List<Link> redirects() {
        return redirects;
    }

    public List<Link> localized() {
        return localized;
    }

    /** Recording soft references is an option of the build, and usually off. */
    public boolean hasSoftReferences() {
        return softReferences != null;
    }

    public long[] softReferences(int row) {
        long[] ids = new long[softReferences == null ? 0 : softReferences.count(row)];
        for (int i = 0; softReferences != null && i < ids.length; i++) {
            ids[i] = softTargets[softReferences.index(row, i)];
        }
        return ids;
    }

    /** Mod tools end the header after any table, when all later ones would be empty. */
    private static int countUnlessAtEnd(ByteReader in, int rowBytes) throws PakfsException {
        return in.remaining() == 0 ? 0 : in.count(rowBytes);
    }

    private void readUe4Tables(ByteReader in) throws PakfsException {
        for (int cultures = countUnlessAtEnd(in, 8); cultures > 0; cultures--) {
            readUe4Links(in.string(), in, localized);
        }
        readUe4Links("", in, redirects);
    }

    private void readTables(ByteReader in) throws PakfsException {
        if (version >= 2 && in.remaining() > 0) {
            optionalPackages = ids(in);
            optionalImports = StoreEntryTable.ofImports(in, version, optionalPackages.length);
        }
        if (in.remaining() == 0) {
            return;
        }
        NameBatch names = NameBatch.read(in);
        for (int count = countUnlessAtEnd(in, 16); count > 0; count--) {
            localized.add(new Link(in.i64(), 0, name(in, names)));
        }
        for (int count = countUnlessAtEnd(in, 24); count > 0; count--) {
            redirects.add(new Link(in.i64(), in.i64(), name(in, names)));
        }
        if (version >= 5 && in.remaining() > 0) {
            long offset = in.i64();
            if (in.i64() == 0) {
                return;
            }
            in.seek(offset);
        }
        if (version >= 4 && in.remaining() > 0 && in.bool32()) {
            readSoftReferences(in);
        }
    }

    private void readSoftReferences(ByteReader in) throws PakfsException {
        softTargets = ids(in);
        var lists = new StoreEntryTable(in, in.count(1), packages.length, 8, 0, 4);
        for (int row = 0; row < packages.length; row++) {
            for (int i = 0; i < lists.count(row); i++) {
                if (Integer.compareUnsigned(lists.index(row, i), softTargets.length) >= 0) {
                    throw in.fail("a soft reference lies outside its table");
                }
            }
        }
        softReferences = lists;
    }

    private static void readUe4Links(String culture, ByteReader in, List<Link> links) throws PakfsException {
        for (int count = countUnlessAtEnd(in, 16); count > 0; count--) {
            links.add(new Link(in.i64(), in.i64(), culture));
        }
    }

    /** The graph goes by ids, so a name that is missing from the table is no reason to fail. */
    private static String name(ByteReader in, NameBatch names) throws PakfsException {
        int index = in.i32() & 0x3FFF_FFFF;
        return NameBatch.numbered(index < names.names().size() ? names.names().get(index) : "None", in.i32());
    }

    private static long[] ids(ByteReader in) throws PakfsException {
        long[] ids = new long[in.count(8)];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = in.i64();
        }
        return ids;
    }
}
