package dev.pakfs.samples;

import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.DependencyRange;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.LegacyImport;
import dev.pakfs.asset.header.LegacySummary;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.List;

/**
 * Writes the native tails of textures and sounds, with payloads that are described in place, and legacy packages of
 * one such export.
 */
public final class SampleMedia {
    private static final int INLINE = 0x48;

    private SampleMedia() {}

    /** A texture of one mip, which has all the slices. */
    public static byte[] texture(
            NameMapBuilder names, boolean ue5, String format, int width, int height, int slices, byte[] pixels) {
        var out = new ByteWriter().zeros(4).i32(1);
        names.add(format).write(out);
        // A reader that takes the first format needs no offset of the next.
        out.i64(-1)
                .zeros(ue5 ? 16 : 0)
                .i32(width)
                .i32(height)
                .i32(slices)
                .string(format)
                .i32(0)
                .i32(1);
        if (!ue5) {
            out.i32(1);
        }
        inline(out, pixels).i32(width).i32(height).i32(1).i32(0);
        names.add("None").write(out);
        return out.toArray();
    }

    /** A sound that is not streamed. */
    public static byte[] sound(NameMapBuilder names, String format, byte[] audio) {
        var out = new ByteWriter().i32(1).i32(1);
        names.add(format).write(out);
        return inline(out, audio).zeros(16).toArray();
    }

    public static NameMapBuilder newNames() {
        return new NameMapBuilder(new NameBatch(List.of()));
    }

    /** A header and its export in one file. The export, of a class of the engine, has no properties. */
    public static byte[] legacyPackage(
            EngineVersion engine, String name, String type, NameMapBuilder names, byte[] tail) {
        var export = new ByteWriter().zeros(engine.isAtLeast(EngineVersion.UE5_4) ? 1 : 0);
        names.add("None").write(export);
        export.i32(0).bytes(tail);
        List<LegacyImport> imports = List.of(
                nativeObject(names, 0, "Package", ObjectRef.NULL, "/Script/Engine"),
                nativeObject(names, 1, "Class", ObjectRef.legacyImport(0), type));
        var row = new LegacyExport(
                ObjectRef.legacyImport(1),
                ObjectRef.NULL,
                ObjectRef.NULL,
                ObjectRef.NULL,
                names.add(name.substring(name.lastIndexOf('/') + 1)),
                PackageHeader.Export.PUBLIC,
                export.size(),
                0,
                LegacyExport.Traits.of(false, false, true, false),
                DependencyRange.NONE,
                0,
                0);
        int flags = PackageHeader.EDITOR_DATA_FILTERED;
        LegacySummary summary = LegacySummary.of(
                engine.packageVersion(), null, engine.isAtLeast(EngineVersion.UE5_1) ? name : "None", flags);
        LegacyHeader header = LegacyHeader.cooked(
                summary,
                name,
                engine.rowSizes(flags),
                names.build(),
                imports,
                List.of(row),
                List.of(),
                DataResources.NONE);
        return new ByteWriter().bytes(header.write()).bytes(export.toArray()).toArray();
    }

    private static LegacyImport nativeObject(NameMapBuilder names, int row, String type, ObjectRef outer, String name) {
        return new LegacyImport(
                row, names.add("/Script/CoreUObject"), names.add(type), outer, names.add(name), names.add(name), false);
    }

    private static ByteWriter inline(ByteWriter out, byte[] payload) {
        return out.i32(INLINE).i32(payload.length).i32(payload.length).i64(0).bytes(payload);
    }
}
