package dev.pakfs.asset.header;

/**
 * A reference from a package's tables to an object.
 *
 * @param index a zero-based row of the exports, the imports or the imported packages, by the kind
 */
public record ObjectRef(Kind kind, int index, long hash) {
    public static final ObjectRef NULL = new ObjectRef(Kind.NULL, 0, 0);

    /** How the object is found. */
    public enum Kind {
        NULL,
        EXPORT,
        /** A row of a legacy package's imports, which has the names. */
        IMPORT,
        /** A native object, by its hash in the global container. */
        SCRIPT,
        /** In UE5, the export with this hash in one of the imported packages. */
        PACKAGE_EXPORT,
        /** In UE4, the export with this hash in any of them. */
        ANY_EXPORT
    }

    /** A legacy package index: above 0 an export, below 0 an import. */
    static ObjectRef ofPackageIndex(int index) {
        return index == 0
                ? NULL
                : index > 0 ? new ObjectRef(Kind.EXPORT, index - 1, 0) : new ObjectRef(Kind.IMPORT, ~index, 0);
    }
}
