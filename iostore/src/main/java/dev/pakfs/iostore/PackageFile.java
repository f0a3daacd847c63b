package dev.pakfs.iostore;

import dev.pakfs.vfs.tree.Names;
import java.util.List;
import java.util.Optional;

/**
 * A path taken apart into the package that it belongs to and the part of that package that it is.
 *
 * @param stem the path without the suffix
 * @param suffix in lower case, such as {@code .uasset} or {@code .m.ubulk}
 */
public record PackageFile(String stem, String suffix) {
    public static final String ASSET = ".uasset";
    public static final String MAP = ".umap";
    public static final String EXPORTS = ".uexp";

    /** What may lie beside a package's header, numbered bulk data aside. */
    public static final List<String> COMPANIONS =
            List.of(EXPORTS, ".ubulk", ".uptnl", ".m.ubulk", ".o.uasset", ".o.umap", ".o.uexp", ".o.ubulk");

    private static final List<String> EXTENSIONS = List.of(ASSET, MAP, EXPORTS, ".ubulk", ".uptnl");

    public static Optional<PackageFile> of(String path) {
        int dot = path.lastIndexOf('.');
        if (dot < 0 || !EXTENSIONS.contains(Names.fold(path.substring(dot)))) {
            return Optional.empty();
        }
        // The longest suffix counts: X.m.ubulk belongs to X.
        int earlier = path.lastIndexOf('.', dot - 1);
        if (earlier >= 0
                && dot - earlier <= 4
                && path.substring(earlier + 1, dot).matches("[mMoO]|\\d{3}")) {
            dot = earlier;
        }
        return Optional.of(new PackageFile(path.substring(0, dot), Names.fold(path.substring(dot))));
    }

    /** The paths that the package's header may have. */
    public List<String> headerPaths() {
        return List.of(stem + ASSET, stem + MAP);
    }

    /** Whether it is the file with the package's tables. */
    public boolean isHeader() {
        return suffix.equals(ASSET) || suffix.equals(MAP);
    }
}
