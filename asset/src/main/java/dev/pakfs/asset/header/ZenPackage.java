package dev.pakfs.asset.header;

import dev.pakfs.asset.header.PackageHeader.Export;
import dev.pakfs.asset.header.PackageHeader.Import;
import dev.pakfs.asset.header.PackageHeader.ImportedPackage;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses the header of a package in IoStore's layout. It has no magic number and no version, so the layout is told by
 * where the name batch turns up. Tables have no counts: each ends where the next begins.
 */
final class ZenPackage {
    private static final int UE4_SUMMARY = 64;
    private static final int EXPORT_BYTES = 72;
    private static final long LOW_62 = -1L >>> 2;

    private final ByteReader in;
    private long[] importedHashes = new long[0];
    private boolean ue4;

    /** The summaries of UE5. */
    private enum Layout {
        GRAPH("Zen, UE 5.0 to 5.2", 44, 0),
        NAMED_IMPORTS("Zen, UE 5.3 to 5.5", 52, 0),
        CELLS("Zen, UE 5.6 or later", 52, 8);

        final String label;
        final int summaryBytes;
        final int cellOffsetBytes;

        Layout(String label, int summaryBytes, int cellOffsetBytes) {
            this.label = label;
            this.summaryBytes = summaryBytes;
            this.cellOffsetBytes = cellOffsetBytes;
        }
    }

    /** The reader holds exactly the header. */
    ZenPackage(ByteReader in) {
        this.in = in;
    }

    /** From the first bytes of the file. */
    static long headerSize(ByteReader in) throws PakfsException {
        return isUe4(in) ? in.seek(52).u32() + in.u32() : in.seek(4).u32();
    }

    /** In UE5 the field at 24 lies past a whole name batch, and so is never 64. */
    private static boolean isUe4(ByteReader in) throws PakfsException {
        return in.seek(24).i32() == UE4_SUMMARY;
    }

    PackageHeader read() throws PakfsException {
        ue4 = isUe4(in);
        if (ue4) {
            return readUe4();
        }
        boolean versioned = in.seek(0).bool32();
        for (Layout layout : Layout.values()) {
            long names = afterVersions(layout.summaryBytes, versioned) + layout.cellOffsetBytes;
            if (names + 16 <= in.data().length && in.seek(names + 8).i64() == NameBatch.ALGORITHM) {
                return readUe5(layout, names);
            }
        }
        throw in.fail("it has no layout that we know");
    }

    private long afterVersions(int summaryEnd, boolean versioned) throws PakfsException {
        boolean present = versioned && summaryEnd + 20 <= in.data().length;
        return present ? summaryEnd + 20 + 20 * in.seek(summaryEnd + 16L).u32() : summaryEnd;
    }

    private PackageHeader readUe5(Layout layout, long namesAt) throws PakfsException {
        NameBatch names = NameBatch.read(in.seek(namesAt));
        String name = names.reference(in.seek(8));
        int flags = in.i32();
        int hashesAt = in.seek(24).i32();
        int importsAt = in.i32();
        int exportsAt = in.i32();
        int exportsEnd = layout == Layout.CELLS ? in.seek(namesAt - 8).i32() : in.i32();
        importedHashes = new long[rows(hashesAt, importsAt, 8)];
        for (int i = 0; i < importedHashes.length; i++) {
            importedHashes[i] = in.i64();
        }
        List<Import> imports = imports(importsAt, exportsAt);
        List<Export> exports = exports(names, exportsAt, exportsEnd);
        List<ImportedPackage> packages = null;
        if (layout != Layout.GRAPH) {
            packages = new ArrayList<>();
            int packagesAt = in.seek(48).i32();
            for (String imported : NameBatch.read(in.seek(packagesAt)).names()) {
                packages.add(ImportedPackage.named(NameBatch.numbered(imported, in.i32())));
            }
        }
        return new PackageHeader(name, layout.label, flags, names.names(), imports, exports, packages);
    }

    private PackageHeader readUe4() throws PakfsException {
        int namesSize = in.seek(28).i32();
        int hashesAt = in.i32();
        if (in.seek(hashesAt).i64() != NameBatch.ALGORITHM) {
            throw in.fail("it has no layout that we know");
        }
        NameBatch names = NameBatch.readSplit(in.seek(UE4_SUMMARY), namesSize);
        String name = names.reference(in.seek(0));
        int flags = in.seek(16).i32();
        int importsAt = in.seek(40).i32();
        int exportsAt = in.i32();
        int exportsEnd = in.i32();
        int graphAt = in.i32();
        // Only the ids are stored, but most of the names that they hash are in the name map.
        Map<Long, String> namesById = new HashMap<>();
        names.names().stream()
                .filter(text -> text.startsWith("/"))
                .forEach(text -> namesById.put(CityHash.id(text), text));
        List<ImportedPackage> packages = new ArrayList<>();
        for (int count = in.seek(graphAt).count(12); count > 0; count--) {
            long id = in.i64();
            in.skip(8L * in.count(8));
            packages.add(new ImportedPackage(id, namesById.getOrDefault(id, "")));
        }
        return new PackageHeader(
                name,
                "Zen, UE 4.26 or 4.27",
                flags,
                names.names(),
                imports(importsAt, exportsAt),
                exports(names, exportsAt, exportsEnd),
                packages);
    }

    private List<Import> imports(int start, int end) throws PakfsException {
        List<Import> imports = new ArrayList<>();
        for (int count = rows(start, end, 8); count > 0; count--) {
            imports.add(new Import(objectIndex(), "", "", ObjectRef.NULL, false));
        }
        return imports;
    }

    private List<Export> exports(NameBatch names, int start, int end) throws PakfsException {
        List<Export> exports = new ArrayList<>();
        for (int count = rows(start, end, EXPORT_BYTES); count > 0; count--) {
            in.skip(8);
            long size = in.i64();
            String name = names.reference(in);
            ObjectRef outer = objectIndex();
            ObjectRef type = objectIndex();
            ObjectRef parent = objectIndex();
            ObjectRef template = objectIndex();
            long hash = ue4 ? objectIndex().hash() : in.i64();
            exports.add(new Export(name, outer, type, parent, template, size, in.i32(), hash));
            in.skip(4);
        }
        return exports;
    }

    private ObjectRef objectIndex() throws PakfsException {
        long value = in.i64();
        int kind = (int) (value >>> 62);
        if (kind == 0) {
            return new ObjectRef(ObjectRef.Kind.EXPORT, (int) Math.min(value, Integer.MAX_VALUE), 0);
        } else if (kind == 3) {
            return ObjectRef.NULL;
        } else if (kind == 1 || ue4) {
            return new ObjectRef(kind == 1 ? ObjectRef.Kind.SCRIPT : ObjectRef.Kind.ANY_EXPORT, 0, value);
        } else if (Integer.toUnsignedLong((int) value) >= importedHashes.length) {
            throw in.fail("an import's hash lies outside its table");
        }
        return new ObjectRef(
                ObjectRef.Kind.PACKAGE_EXPORT, (int) ((value & LOW_62) >>> 32), importedHashes[(int) value]);
    }

    /** Goes to a table, and gives its number of rows. */
    private int rows(int start, int end, int rowBytes) throws PakfsException {
        if (end < start || (long) end - start > in.seek(start).remaining() || (end - start) % rowBytes != 0) {
            throw in.fail("a table from byte " + start + " to " + end + " has no whole rows of " + rowBytes);
        }
        return (end - start) / rowBytes;
    }
}
