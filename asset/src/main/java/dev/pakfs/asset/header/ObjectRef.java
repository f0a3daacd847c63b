package dev.pakfs.asset.header;

import dev.pakfs.iostore.CityHash;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reference from a package's tables to an object: a legacy {@code FPackageIndex}, or a Zen {@code FPackageObjectIndex}.
 *
 * @param index a zero-based row of the exports, the imports or the imported packages, by the kind
 * @param hashRow for {@link Kind#PACKAGE_EXPORT}, the row of the imported export hashes that holds {@code hash}
 */
public record ObjectRef(Kind kind, int index, long hash, int hashRow) {
    public static final ObjectRef NULL = new ObjectRef(Kind.NULL, 0, 0);

    // The top two bits of a Zen object index give its kind.
    private static final int KIND_SHIFT = 62;
    private static final long VALUE_MASK = -1L >>> 2;
    private static final long SCRIPT_IMPORT = 1L << KIND_SHIFT;
    private static final long PACKAGE_IMPORT = 2L << KIND_SHIFT;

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

    public ObjectRef(Kind kind, int index, long hash) {
        this(kind, index, hash, 0);
    }

    public static ObjectRef export(int row) {
        return new ObjectRef(Kind.EXPORT, row, 0);
    }

    public static ObjectRef legacyImport(int row) {
        return new ObjectRef(Kind.IMPORT, row, 0);
    }

    /** The native object with this chain of names, such as {@code /Script/Engine} and {@code Texture2D}. */
    public static ObjectRef script(List<String> chain) {
        return script(hashOf(chain));
    }

    public static ObjectRef script(long hash) {
        return new ObjectRef(Kind.SCRIPT, 0, SCRIPT_IMPORT | (hash & VALUE_MASK));
    }

    /** How UE4 imports the object with this chain of names, which starts with its package. */
    public static ObjectRef anyExport(List<String> chain) {
        return anyExport(hashOf(chain));
    }

    public static ObjectRef anyExport(long hash) {
        return new ObjectRef(Kind.ANY_EXPORT, 0, PACKAGE_IMPORT | (hash & VALUE_MASK));
    }

    /** The hash of a chain of names. Of the names inside a package, it is UE5's public export hash. */
    public static long hashOf(List<String> chain) {
        return CityHash.id(String.join("/", chain));
    }

    /** From an {@code FPackageIndex}: above 0 an export, below 0 an import. */
    public static ObjectRef ofPackageIndex(int index) {
        return index == 0 ? NULL : index > 0 ? export(index - 1) : legacyImport(~index);
    }

    /** The {@code FPackageIndex} of null, an export or a legacy import. */
    public int packageIndex() {
        return switch (kind) {
            case NULL -> 0;
            case EXPORT -> index + 1;
            case IMPORT -> ~index;
            default -> throw new IllegalStateException(this + " is no row of a package");
        };
    }

    /** Reads an {@code FPackageObjectIndex}. {@code importedHashes} is null in UE4, which has no such table. */
    static ObjectRef readObjectIndex(ByteReader in, @Nullable List<Long> importedHashes) throws PakfsException {
        long value = in.i64();
        long kind = value & ~VALUE_MASK;
        if (kind == 0) {
            return export((int) Math.min(value, Integer.MAX_VALUE));
        } else if (kind == SCRIPT_IMPORT) {
            return new ObjectRef(Kind.SCRIPT, 0, value);
        } else if (kind != PACKAGE_IMPORT) {
            return NULL;
        } else if (importedHashes == null) {
            return new ObjectRef(Kind.ANY_EXPORT, 0, value);
        }
        int hashRow = (int) value;
        if (hashRow < 0 || hashRow >= importedHashes.size()) {
            throw in.fail("an import's hash lies outside its table");
        }
        return new ObjectRef(
                Kind.PACKAGE_EXPORT, (int) ((value & VALUE_MASK) >>> 32), importedHashes.get(hashRow), hashRow);
    }

    /** The {@code FPackageObjectIndex} of anything but a legacy import. */
    public long objectIndex() {
        return switch (kind) {
            case NULL -> -1;
            case EXPORT -> index;
            case SCRIPT, ANY_EXPORT -> hash;
            case PACKAGE_EXPORT -> PACKAGE_IMPORT | (long) index << 32 | hashRow;
            case IMPORT -> throw new IllegalStateException("a Zen package has no import rows with names");
        };
    }

    /** Whether it is an export or a legacy import, which have a name and an outer in the package itself. */
    public boolean isRow() {
        return kind == Kind.EXPORT || kind == Kind.IMPORT;
    }
}
