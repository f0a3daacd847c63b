package dev.pakfs.iostore;

import org.jspecify.annotations.Nullable;

/**
 * What a container header says of one package. Each version of the header keeps some of these fields.
 *
 * @param size of the package's chunk
 * @param imports ids, in the order that the package's import map counts on
 * @param shaderMaps opaque hashes, {@code shaderMapCount} of them
 * @param softReferences null where they are not recorded
 */
@SuppressWarnings("ArrayRecordComponent")
public record StoreEntry(
        long size,
        int exportCount,
        int bundleCount,
        int loadOrder,
        long[] imports,
        int shaderMapCount,
        byte[] shaderMaps,
        long @Nullable [] softReferences) {

    public static StoreEntry of(long size, long[] imports) {
        return new StoreEntry(size, 0, 0, 0, imports, 0, new byte[0], null);
    }

    /** This entry with another size, since not every header version stores one. */
    public StoreEntry sized(long newSize) {
        return new StoreEntry(
                newSize, exportCount, bundleCount, loadOrder, imports, shaderMapCount, shaderMaps, softReferences);
    }

    /** The entry of an edited package: new values for what its file holds, and the old load order and shader maps. */
    public StoreEntry edited(long newSize, int exports, int bundles, long[] newImports) {
        return new StoreEntry(newSize, exports, bundles, loadOrder, newImports, shaderMapCount, shaderMaps, null);
    }
}
