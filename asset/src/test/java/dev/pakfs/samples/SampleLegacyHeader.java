package dev.pakfs.samples;

import dev.pakfs.vfs.io.ByteWriter;

/** The layouts of a cooked package in a pak: the file's version, the two object versions, and the sizes of its rows. */
public enum SampleLegacyHeader {
    UE4_13(-6, 505, 0, 28, 72),
    UE4_14(-7, 508, 0, 28, 96),
    UE4_27(-7, 522, 0, 28, 104),
    UE5_0(-8, 522, 1004, 32, 108),
    UE5_1(-8, 522, 1008, 32, 96),
    UE5_3(-8, 522, 1009, 32, 96),
    UE5_5(-8, 522, 1013, 32, 112),
    UE5_6(-9, 522, 1017, 32, 96),
    UE5_8(-9, 522, 1018, 40, 96);

    private final int file;
    private final int ue4;
    private final int ue5;
    private final int importRow;
    private final int exportRow;

    SampleLegacyHeader(int file, int ue4, int ue5, int importRow, int exportRow) {
        this.file = file;
        this.ue4 = ue4;
        this.ue5 = ue5;
        this.importRow = importRow;
        this.exportRow = exportRow;
    }

    /** A shipped package is not {@code versioned}. */
    public byte[] write(SamplePackage cooked, boolean versioned) {
        var names = new SampleNameTable();
        var imports = new ByteWriter();
        addImport(imports, names, "Package", 0, SamplePackage.SCRIPT_PACKAGE);
        addImport(imports, names, "Class", -1, SamplePackage.CLASS);
        for (String object : cooked.imports()) {
            addImport(imports, names, "Package", 0, SamplePackage.packageOf(object));
            addImport(imports, names, SamplePackage.CLASS, -imports.size() / importRow, SamplePackage.nameOf(object));
        }
        var exports = new ByteWriter();
        for (int i = 0; i < cooked.exports().size(); i++) {
            exports.i32(-2)
                    .zeros(ue4 >= 508 ? 8 : 4)
                    .i32(i == 0 ? 0 : 1)
                    .bytes(names.reference(cooked.exports().get(i)))
                    .i32(1);
            exports.littleEndian(100L + i, ue4 >= 511 ? 8 : 4).i32(7);
            exports.zeros((i + 1) * exportRow - exports.size());
        }
        var text = new ByteWriter();
        names.names().forEach(name -> text.string(name).zeros(4));
        int[] counts = {
            names.names().size(), imports.size() / importRow, cooked.exports().size()
        };
        int namesAt = summary(cooked, versioned, counts, new int[4]).size();
        int importsAt = namesAt + text.size();
        int[] offsets = {namesAt, importsAt, importsAt + imports.size(), importsAt + imports.size() + exports.size()};
        return summary(cooked, versioned, counts, offsets)
                .bytes(text.toArray())
                .bytes(imports.toArray())
                .bytes(exports.toArray())
                .toArray();
    }

    private void addImport(ByteWriter out, SampleNameTable names, String type, int outer, String name) {
        out.bytes(names.reference("/Script/CoreUObject"))
                .bytes(names.reference(type))
                .i32(outer)
                .bytes(names.reference(name));
        out.zeros(importRow - 28);
    }

    /** The counts and offsets are of the names, imports and exports; the last offset is the end. */
    private ByteWriter summary(SamplePackage cooked, boolean versioned, int[] counts, int[] offsets) {
        var out = new ByteWriter().i32(0x9E2A83C1).i32(file).i32(0).i32(versioned ? ue4 : 0);
        out.littleEndian(versioned ? ue5 : 0, file <= -8 ? 4 : 0).i32(0);
        if (ue5 >= 1016) {
            out.zeros(20).i32(offsets[3]).i32(0);
        } else {
            out.i32(0).i32(offsets[3]);
        }
        out.string(ue5 >= 1008 ? cooked.name() : "None")
                .i32(0x80000000)
                .i32(counts[0])
                .i32(offsets[0]);
        out.zeros(ue5 >= 1008 ? 16 : 8)
                .i32(counts[2])
                .i32(offsets[2])
                .i32(counts[1])
                .i32(offsets[1]);
        out.zeros((ue5 >= 1015 ? 16 : 0) + (ue5 >= 1014 ? 4 : 0)).i32(this == UE4_14 ? 0 : offsets[3]);
        out.zeros(12 + (ue4 >= 510 ? 4 : 0) + (ue5 >= 1018 ? 8 : 0) + (ue5 < 1016 ? 16 : 0));
        out.i32(1).i32(counts[2]).i32(counts[0]);
        // Two engine versions; compression, source and packages to cook; three offsets; chunk ids.
        out.zeros(2 * 14 + 16 + (file > -7 ? 4 : 0) + 16 + 4);
        return out.zeros((ue4 >= 507 ? 8 : 0) + (ue5 >= 1001 ? 4 : 0) + (ue5 >= 1002 ? 8 : 0) + (ue5 >= 1009 ? 4 : 0));
    }
}
