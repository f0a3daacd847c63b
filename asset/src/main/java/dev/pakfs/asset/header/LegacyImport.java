package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;

/**
 * A row of a legacy import table.
 *
 * @param row its own place in the table
 * @param packageName only in rows of 36 and 40 bytes, where the cooks of UE 5.8 repeat the object's name
 */
public record LegacyImport(
        int row,
        NameRef classPackage,
        NameRef className,
        ObjectRef outer,
        NameRef objectName,
        NameRef packageName,
        boolean optional)
        implements PackageHeader.Import {

    static LegacyImport read(ByteReader in, int row, NameBatch names, LegacyRowSizes sizes) throws PakfsException {
        NameRef classPackage = NameRef.read(in, names);
        NameRef className = NameRef.read(in, names);
        ObjectRef outer = ObjectRef.ofPackageIndex(in.i32());
        NameRef name = NameRef.read(in, names);
        NameRef packageName = sizes.importHasPackageName() ? NameRef.read(in, names) : name;
        boolean optional = sizes.importHasOptionalFlag() && in.i32() != 0;
        return new LegacyImport(row, classPackage, className, outer, name, packageName, optional);
    }

    void write(ByteWriter out, LegacyRowSizes sizes) {
        classPackage.write(out);
        className.write(out);
        objectName.write(out.i32(outer.packageIndex()));
        if (sizes.importHasPackageName()) {
            packageName.write(out);
        }
        if (sizes.importHasOptionalFlag()) {
            out.i32(optional ? 1 : 0);
        }
    }

    @Override
    public ObjectRef target() {
        return ObjectRef.legacyImport(row);
    }

    @Override
    public String name() {
        return objectName.text();
    }

    @Override
    public String classPath() {
        return classPackage.text() + "." + className.text();
    }
}
