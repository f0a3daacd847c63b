package dev.pakfs.samples;

import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.Arrays;
import java.util.List;

/** The layouts of a package in IoStore, by the engine that first wrote each. */
public enum SampleZenHeader {
    UE4_26,
    UE5_0,
    UE5_2,
    UE5_3,
    UE5_4,
    UE5_6;

    private static final long NULL = -1;

    /** The object index of a native object, whose path is given with slashes only. */
    public static long script(String path) {
        return 1L << 62 | (CityHash.id(path) & -1L >>> 2);
    }

    /** {@code versioned} adds the block of versions, which UE4 does not have. */
    public byte[] write(SamplePackage cooked, boolean versioned) {
        var names = new SampleNameTable();
        byte[] name = names.reference(cooked.name());
        byte[] exports = exports(cooked, names);
        return this == UE4_26
                ? writeUe4(cooked, names, name, exports)
                : writeUe5(cooked, names, name, exports, versioned);
    }

    private byte[] writeUe5(
            SamplePackage cooked, SampleNameTable names, byte[] name, byte[] exports, boolean versioned) {
        int summary = since(UE5_3) ? 52 : 44;
        byte[] versions = versioned
                ? new ByteWriter()
                        .i32(3)
                        .i32(522)
                        .i32(1012)
                        .i32(0)
                        .i32(1)
                        .zeros(20)
                        .toArray()
                : new byte[0];
        int start = summary + versions.length + (since(UE5_6) ? 8 : 0);
        var body = new ByteWriter().bytes(SampleNameTable.batch(names.names()));
        if (since(UE5_4)) {
            int padding = -(start + body.size()) & 7;
            body.i64(padding).zeros(padding);
        }
        int hashesAt = start + body.zeros(since(UE5_2) ? 8 : 0).size();
        cooked.imports().forEach(object -> body.i64(CityHash.id(SamplePackage.nameOf(object))));
        int importsAt = start + body.size();
        int exportsAt = start + body.bytes(imports(cooked)).size();
        int cellsAt = start + body.bytes(exports).size();
        // One cell import, so that the exports do not end where the bundles begin.
        int bundlesAt = start + body.zeros(since(UE5_6) ? 8 : 0).size();
        int tailAt = start + body.zeros(16 * cooked.exports().size()).size();
        int importedAt = start
                + body.bytes(since(UE5_3) ? new byte[20 * cooked.exports().size()] : graph(cooked))
                        .size();
        if (since(UE5_3)) {
            body.bytes(SampleNameTable.batch(cooked.importedPackages().stream()
                    .map(SampleNameTable::base)
                    .toList()));
            cooked.importedPackages().forEach(imported -> body.i32(SampleNameTable.number(imported)));
        }
        var out = new ByteWriter()
                .i32(versioned ? 1 : 0)
                .i32(start + body.size())
                .bytes(name)
                .i32(0x80000200)
                .i32(0);
        out.i32(hashesAt).i32(importsAt).i32(exportsAt).i32(bundlesAt).i32(tailAt);
        if (since(UE5_3)) {
            out.i32(importedAt).i32(importedAt);
        }
        out.bytes(versions);
        if (since(UE5_6)) {
            out.i32(cellsAt).i32(bundlesAt);
        }
        return out.bytes(body.toArray()).toArray();
    }

    /** One bundle with all the exports, no arcs inside it, and none to each imported package. */
    private static byte[] graph(SamplePackage cooked) {
        return new ByteWriter()
                .zeros(12)
                .i32(2 * cooked.exports().size())
                .i32(0)
                .zeros(4 * cooked.importedPackages().size())
                .toArray();
    }

    private byte[] writeUe4(SamplePackage cooked, SampleNameTable names, byte[] name, byte[] exports) {
        cooked.importedPackages().forEach(names::reference);
        byte[] text = names.split();
        var body = new ByteWriter().zeros(64).bytes(text).zeros(-text.length & 7);
        int hashesAt = body.size();
        int importsAt =
                body.i64(NameBatch.ALGORITHM).zeros(8 * names.names().size()).size();
        int exportsAt = body.bytes(imports(cooked)).size();
        int bundlesAt = body.bytes(exports).size();
        int graphAt = body.zeros(8 + 16 * cooked.exports().size()).size();
        body.i32(cooked.importedPackages().size());
        Arrays.stream(cooked.importedIds()).forEach(id -> body.i64(id).i32(1).zeros(8));
        var out = new ByteWriter()
                .bytes(name)
                .bytes(name)
                .i32(0x80000000)
                .i32(0)
                .i32(64)
                .i32(text.length);
        out.i32(hashesAt)
                .i32(importsAt - hashesAt)
                .i32(importsAt)
                .i32(exportsAt)
                .i32(bundlesAt);
        out.i32(graphAt).i32(body.size() - graphAt).i32(0);
        return out.bytes(body.toArray(), 64, body.size() - 64).toArray();
    }

    /** The class, then for each object a null row, where its package was, and the object. */
    private byte[] imports(SamplePackage cooked) {
        var out = new ByteWriter().i64(script(SamplePackage.SCRIPT_PACKAGE + "/" + SamplePackage.CLASS));
        List<String> packages = cooked.importedPackages();
        for (int i = 0; i < cooked.imports().size(); i++) {
            String object = cooked.imports().get(i);
            long inPackage = 2L << 62 | (long) packages.indexOf(SamplePackage.packageOf(object)) << 32 | i;
            out.i64(NULL).i64(this == UE4_26 ? global(object.replace('.', '/')) : inPackage);
        }
        return out.toArray();
    }

    private byte[] exports(SamplePackage cooked, SampleNameTable names) {
        var out = new ByteWriter();
        for (int i = 0; i < cooked.exports().size(); i++) {
            String inside = (i == 0 ? "" : cooked.exports().get(0) + "/")
                    + cooked.exports().get(i);
            out.i64(0)
                    .i64(100L + i)
                    .bytes(names.reference(cooked.exports().get(i)))
                    .i64(i == 0 ? NULL : 0);
            out.i64(script(SamplePackage.SCRIPT_PACKAGE + "/" + SamplePackage.CLASS))
                    .i64(NULL)
                    .i64(NULL);
            out.i64(this == UE4_26 ? global(cooked.name() + "/" + inside) : CityHash.id(inside))
                    .i32(1)
                    .zeros(4);
        }
        return out.toArray();
    }

    private static long global(String path) {
        return 2L << 62 | (CityHash.id(path) & -1L >>> 2);
    }

    private boolean since(SampleZenHeader layout) {
        return compareTo(layout) >= 0;
    }
}
