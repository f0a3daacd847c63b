package dev.pakfs.samples;

import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.Arrays;
import java.util.List;

/**
 * A package to be written. Each export is a texture; each but the first lies inside the first.
 *
 * @param imports the paths of top-level objects in other packages, such as {@code /Game/A.A}
 */
public record SamplePackage(String name, List<String> imports, List<String> exports) {
    static final String SCRIPT_PACKAGE = "/Script/Engine";
    static final String CLASS = "Texture2D";

    /** One export that is named after the package, and that export of each of the others as its imports. */
    public static SamplePackage of(String name, String... importedPackages) {
        return new SamplePackage(
                name,
                Arrays.stream(importedPackages)
                        .map(other -> other + "." + leaf(other))
                        .toList(),
                List.of(leaf(name)));
    }

    /** Where a game in the folder G keeps it. */
    public static String path(String name) {
        return "G/Content" + name.substring("/Game".length()) + PackageFile.ASSET;
    }

    public List<String> importedPackages() {
        return imports.stream().map(SamplePackage::packageOf).distinct().toList();
    }

    public long[] importedIds() {
        return importedPackages().stream().mapToLong(CityHash::id).toArray();
    }

    static ObjectRef outerOf(int export) {
        return export == 0 ? ObjectRef.NULL : ObjectRef.export(0);
    }

    /** The first export has 100 bytes, and each later one a byte more. */
    static long sizeOf(int export) {
        return 100L + export;
    }

    static long offsetOf(int export) {
        return 100L * export + export * (export - 1L) / 2;
    }

    /** A header, followed by exports of the sizes that it gives them. */
    byte[] withExports(byte[] header) {
        var file = new ByteWriter().bytes(header);
        // They differ from package to package, or a new package would pass for a renamed one.
        for (int export = 0; export < exports.size(); export++) {
            file.i32(name.hashCode()).zeros((int) sizeOf(export) - Integer.BYTES);
        }
        return file.toArray();
    }

    static String packageOf(String object) {
        return object.substring(0, object.indexOf('.'));
    }

    static String nameOf(String object) {
        return object.substring(object.indexOf('.') + 1);
    }

    private static String leaf(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
