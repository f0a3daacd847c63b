package dev.pakfs.asset.header;

import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the headers of both layouts tell. Every reference in one is in range, and no chain of outers is endless. */
public sealed interface PackageHeader permits ZenHeader, LegacyHeader {
    /** The largest header that is read. */
    int MAX_BYTES = 256 << 20;

    /** The package flag of a level, whose file is a {@code .umap}. */
    int CONTAINS_MAP = 0x20000;

    /** The package flag that says that properties are stored without tags, and need mappings. */
    int UNVERSIONED_PROPERTIES = 0x2000;

    /** The package flag of a cooked package. */
    int EDITOR_DATA_FILTERED = 0x80000000;

    /** A row of the import map. In a Zen package it is only its target; a legacy one has the names instead. */
    interface Import {
        ObjectRef target();

        default String name() {
            return "";
        }

        default String classPath() {
            return "";
        }

        default ObjectRef outer() {
            return ObjectRef.NULL;
        }

        default boolean optional() {
            return false;
        }
    }

    /** A row of the export map: an object that the package holds. */
    interface Export {
        /** The object flag of an export that other packages may import. */
        int PUBLIC = 1;

        /** The object flag of a class default object. */
        int CLASS_DEFAULT_OBJECT = 0x10;

        NameRef objectName();

        default String name() {
            return objectName().text();
        }

        ObjectRef outer();

        /** The object's class. */
        ObjectRef type();

        /** The super class or super struct, if the object is a class or a struct. */
        ObjectRef parent();

        ObjectRef template();

        long size();

        int flags();

        /** The hash by which Zen packages import the object; 0 if it is private or in a legacy package. */
        default long hash() {
            return 0;
        }
    }

    /** A package that this one imports from. The name is empty where only the id is stored. */
    record ImportedPackage(long id, String name) {
        public static ImportedPackage named(String name) {
            return new ImportedPackage(CityHash.id(name), name);
        }
    }

    /** Tells the layout from the bytes, and reads no more of the file than the header. */
    static PackageHeader read(Content file, String subject) throws PakfsException {
        return CookedPackage.read(file, null, subject).header();
    }

    /** Empty in a legacy package before UE 5.1. */
    String name();

    /** The layout in words, for people. */
    String layoutName();

    int flags();

    NameBatch nameMap();

    List<? extends Import> imports();

    List<? extends Export> exports();

    /** Null where only the container header lists them, as in Zen packages of UE 5.0 to 5.2. */
    @Nullable
    List<ImportedPackage> importedPackages();

    /** Where the bulk payloads lie. Empty before UE 5.2, when each export said so itself. */
    List<BulkDataEntry> bulkData();

    /** Where each export starts in the export data, which is what follows the header. */
    long[] exportOffsets();

    /** The releases that write such a header, oldest first. Empty if no release from UE 4.26 on cooks one. */
    List<EngineVersion> possibleEngines();

    byte[] write();

    default List<String> names() {
        return nameMap().names();
    }

    default boolean isMap() {
        return (flags() & CONTAINS_MAP) != 0;
    }

    default boolean hasUnversionedProperties() {
        return (flags() & UNVERSIONED_PROPERTIES) != 0;
    }

    /** The outer of an export or of a legacy import. */
    default ObjectRef outerOf(ObjectRef row) {
        return row.kind() == ObjectRef.Kind.EXPORT
                ? exports().get(row.index()).outer()
                : imports().get(row.index()).outer();
    }

    /** The names from the outermost object down to this export or legacy import. Empty for any other reference. */
    default List<String> chain(ObjectRef object) {
        Deque<String> chain = new ArrayDeque<>();
        for (ObjectRef step = object; step.isRow(); step = outerOf(step)) {
            chain.push(
                    step.kind() == ObjectRef.Kind.EXPORT
                            ? exports().get(step.index()).name()
                            : imports().get(step.index()).name());
        }
        return List.copyOf(chain);
    }

    /** The hash that importers look for. */
    long exportHash(int export);
}
