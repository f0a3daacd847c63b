package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of a Zen export map.
 *
 * @param offset from UE 5.3, where the export starts in the export data; before, where it started in the legacy file
 * @param hash 0 if the export is private. In UE4 it is the whole object index that importers use.
 * @param filter {@link #NOT_FOR_CLIENT}, {@link #NOT_FOR_SERVER} or 0
 */
public record ZenExport(
        long offset,
        long size,
        NameRef objectName,
        ObjectRef outer,
        ObjectRef type,
        ObjectRef parent,
        ObjectRef template,
        long hash,
        int flags,
        int filter)
        implements PackageHeader.Export {
    public static final int NOT_FOR_CLIENT = 1;
    public static final int NOT_FOR_SERVER = 2;

    static final int BYTES = 72;

    /** {@code importedHashes} is null in UE4. */
    static ZenExport read(ByteReader in, NameBatch names, @Nullable List<Long> importedHashes) throws PakfsException {
        return new ZenExport(
                in.i64(),
                in.i64(),
                NameRef.read(in, names),
                ObjectRef.readObjectIndex(in, importedHashes),
                ObjectRef.readObjectIndex(in, importedHashes),
                ObjectRef.readObjectIndex(in, importedHashes),
                ObjectRef.readObjectIndex(in, importedHashes),
                importedHashes == null ? ObjectRef.readObjectIndex(in, null).hash() : in.i64(),
                in.i32(),
                in.i32());
    }

    void write(ByteWriter out, ZenLayout layout) {
        objectName.write(out.i64(offset).i64(size));
        out.i64(outer.objectIndex())
                .i64(type.objectIndex())
                .i64(parent.objectIndex())
                .i64(template.objectIndex());
        out.i64(hash == 0 && layout == ZenLayout.UE4_26 ? ObjectRef.NULL.objectIndex() : hash);
        out.i32(flags).i32(filter);
    }
}
