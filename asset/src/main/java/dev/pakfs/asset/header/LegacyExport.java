package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;

/**
 * A row of a legacy export table.
 *
 * @param offset where the export starts in the export data. The file stores this plus the header's size.
 * @param propertiesStart where the tagged properties lie within the export, if the row says so
 */
public record LegacyExport(
        ObjectRef type,
        ObjectRef parent,
        ObjectRef template,
        ObjectRef outer,
        NameRef objectName,
        int flags,
        long size,
        long offset,
        Traits traits,
        DependencyRange dependencies,
        long propertiesStart,
        long propertiesEnd)
        implements PackageHeader.Export {

    /** What a row says of how its export is loaded. Most of it matters only to the editor. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Traits(
            boolean forced,
            boolean notForClient,
            boolean notForServer,
            byte[] packageGuid,
            boolean inheritedInstance,
            int packageFlags,
            boolean notAlwaysLoaded,
            boolean asset,
            boolean generatesPublicHash) {
        private static final int GUID_BYTES = 16;

        /** With the usual values for what a Zen package does not record. */
        public static Traits of(
                boolean notForClient, boolean notForServer, boolean asset, boolean generatesPublicHash) {
            return new Traits(
                    false,
                    notForClient,
                    notForServer,
                    new byte[GUID_BYTES],
                    false,
                    0,
                    true,
                    asset,
                    generatesPublicHash);
        }

        static Traits read(ByteReader in, LegacyRowSizes sizes) throws PakfsException {
            return new Traits(
                    in.i32() != 0,
                    in.i32() != 0,
                    in.i32() != 0,
                    sizes.exportHasGuid() ? in.bytes(GUID_BYTES) : new byte[GUID_BYTES],
                    !sizes.exportHasGuid() && in.i32() != 0,
                    in.i32(),
                    in.i32() != 0,
                    sizes.exportHasAssetFlag() && in.i32() != 0,
                    sizes.exportHasPublicHashFlag() && in.i32() != 0);
        }

        void write(ByteWriter out, LegacyRowSizes sizes) {
            out.i32(forced ? 1 : 0).i32(notForClient ? 1 : 0).i32(notForServer ? 1 : 0);
            if (sizes.exportHasGuid()) {
                out.bytes(packageGuid);
            } else {
                out.i32(inheritedInstance ? 1 : 0);
            }
            out.i32(packageFlags).i32(notAlwaysLoaded ? 1 : 0);
            if (sizes.exportHasAssetFlag()) {
                out.i32(asset ? 1 : 0);
            }
            if (sizes.exportHasPublicHashFlag()) {
                out.i32(generatesPublicHash ? 1 : 0);
            }
        }
    }

    /** The reader holds exactly the header. */
    static LegacyExport read(ByteReader in, NameBatch names, LegacyRowSizes sizes) throws PakfsException {
        long end = (long) in.position() + sizes.exportRow();
        boolean wide = sizes.exportSizeBytes() == Long.BYTES;
        var export = new LegacyExport(
                ObjectRef.ofPackageIndex(in.i32()),
                ObjectRef.ofPackageIndex(in.i32()),
                ObjectRef.ofPackageIndex(sizes.exportHasTemplate() ? in.i32() : 0),
                ObjectRef.ofPackageIndex(in.i32()),
                NameRef.read(in, names),
                in.i32(),
                wide ? in.i64() : in.u32(),
                (wide ? in.i64() : in.u32()) - in.data().length,
                Traits.read(in, sizes),
                sizes.exportHasTemplate() ? DependencyRange.read(in).reversed() : DependencyRange.NONE,
                sizes.exportHasPropertyRange() ? in.i64() : 0,
                sizes.exportHasPropertyRange() ? in.i64() : 0);
        // A modified engine may add fields.
        in.seek(end);
        return export;
    }

    void write(ByteWriter out, LegacyRowSizes sizes, int headerSize) {
        int end = out.size() + sizes.exportRow();
        out.i32(type.packageIndex()).i32(parent.packageIndex());
        if (sizes.exportHasTemplate()) {
            out.i32(template.packageIndex());
        }
        objectName.write(out.i32(outer.packageIndex()));
        out.i32(flags).littleEndian(size, sizes.exportSizeBytes());
        traits.write(out.littleEndian(offset + headerSize, sizes.exportSizeBytes()), sizes);
        if (sizes.exportHasTemplate()) {
            dependencies.reversed().write(out);
        }
        if (sizes.exportHasPropertyRange()) {
            out.i64(propertiesStart).i64(propertiesEnd);
        }
        out.zeros(end - out.size());
    }
}
