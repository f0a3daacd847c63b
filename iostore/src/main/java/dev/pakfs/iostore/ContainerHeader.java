package dev.pakfs.iostore;

import dev.pakfs.vfs.ByteReader;
import dev.pakfs.vfs.ByteWriter;
import dev.pakfs.vfs.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The chunk that lists a container's packages and what each imports. The engine sees no package that it omits. UE4's
 * stores no version, and counts as 0 here.
 */
public final class ContainerHeader {
    static final int NEWEST = 5;

    private static final int MAGIC = 0x496F436E;

    private final int version;
    private final long[] packages;
    private final StoreEntries imports;
    private long[] optionalPackages = new long[0];
    private final List<Link> redirects = new ArrayList<>();
    private final List<Link> localized = new ArrayList<>();
    private long[] softTargets = new long[0];
    private @Nullable StoreEntries softReferences;

    /** One package that stands in for another. UE5 does not list a localized package's variants, so their id is 0. */
    public record Link(long source, long target) {}

    /** What a writer must know of a package: the size of its chunk, and the ids that it imports, in order. */
    @SuppressWarnings("ArrayRecordComponent")
    record Listed(long size, long[] imports) {}

    ContainerHeader(ByteReader in, long containerId) throws PakfsException {
        if (in.remaining() < 8 || !isKnown(in.data(), containerId)) {
            throw in.fail("its version is unknown");
        }
        version = in.i32() == MAGIC ? in.i32() : 0;
        in.seek(version == 0 ? 12 : version == 1 ? 20 : 16);
        if (version == 0) {
            // The two halves of a name batch that nothing uses.
            in.skip(in.count(1));
            in.skip(in.count(1));
        }
        packages = ids(in);
        imports = StoreEntries.ofImports(in, version, packages.length);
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

    public int packageCount() {
        return packages.length;
    }

    public long packageId(int row) {
        return packages[row];
    }

    /** In the stored order, which a UE5 package's import map counts on. */
    public long[] imports(int row) {
        return imports.ids(row);
    }

    /** Packages with an editor-only segment here. They add nothing to the graph. */
    public int optionalCount() {
        return optionalPackages.length;
    }

    public List<Link> redirects() {
        return redirects;
    }

    public List<Link> localized() {
        return localized;
    }

    /** Recording them is an option of the build, and usually off. */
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

    private void readUe4Tables(ByteReader in) throws PakfsException {
        for (int cultures = in.count(8); cultures > 0; cultures--) {
            in.string();
            readLinks(in, 0, localized);
        }
        readLinks(in, 0, redirects);
    }

    private void readTables(ByteReader in) throws PakfsException {
        if (version >= 2) {
            optionalPackages = ids(in);
            in.skip(in.count(1));
        }
        NameBatch.read(in);
        for (int count = in.count(16); count > 0; count--) {
            localized.add(new Link(in.i64(), 0));
            in.skip(8);
        }
        readLinks(in, 8, redirects);
        if (version >= 5) {
            long offset = in.i64();
            if (in.i64() == 0) {
                return;
            }
            in.seek(offset);
        }
        if (version >= 4 && in.bool32()) {
            readSoftReferences(in);
        }
    }

    private void readSoftReferences(ByteReader in) throws PakfsException {
        softTargets = ids(in);
        var lists = new StoreEntries(in, in.count(1), packages.length, 8, 0, 4);
        for (int row = 0; row < packages.length; row++) {
            for (int i = 0; i < lists.count(row); i++) {
                if (Integer.compareUnsigned(lists.index(row, i), softTargets.length) >= 0) {
                    throw in.fail("a soft reference lies outside its table");
                }
            }
        }
        softReferences = lists;
    }

    private static void readLinks(ByteReader in, int trailer, List<Link> links) throws PakfsException {
        for (int count = in.count(16 + trailer); count > 0; count--) {
            links.add(new Link(in.i64(), in.i64()));
            in.skip(trailer);
        }
    }

    private static long[] ids(ByteReader in) throws PakfsException {
        long[] ids = new long[in.count(8)];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = in.i64();
        }
        return ids;
    }

    /** In the form of the last engine that wrote this TOC version. The packages are in the unsigned order of their ids. */
    static byte[] write(TocVersion toc, long containerId, Map<Long, Listed> packages) {
        List<Listed> listed = List.copyOf(packages.values());
        List<long[]> imports = listed.stream().map(Listed::imports).toList();
        boolean ue4 = ChunkTypes.usualFor(toc) == ChunkTypes.UE4;
        boolean newest = toc.has(TocVersion.Feature.SHORT_METAS);
        var out = ue4
                ? new ByteWriter()
                        .i64(containerId)
                        .i32(listed.size())
                        .i32(0)
                        .i32(8)
                        .i64(NameBatch.ALGORITHM)
                : new ByteWriter().i32(MAGIC).i32(newest ? NEWEST : 3).i64(containerId);
        out.i32(listed.size());
        packages.keySet().forEach(out::i64);
        byte[] entries = ue4
                ? StoreEntries.write(
                        imports,
                        32,
                        row -> new ByteWriter()
                                .i64(listed.get(row).size)
                                .zeros(16)
                                .toArray())
                : StoreEntries.write(imports, 16, row -> new byte[0]);
        // The other tables are empty.
        out.i32(entries.length).bytes(entries).zeros(ue4 ? 8 : 20);
        if (newest) {
            // The soft references follow their own offset and size, and say "absent".
            out.i64(out.size() + 16L).i64(4).i32(0);
        }
        return out.toArray();
    }
}
