package dev.pakfs.iostore;

import dev.pakfs.vfs.tree.Names;
import java.util.Optional;

/** The engine's name for a package, as far as its path alone can tell. */
public final class PackageNames {
    private static final String CONTENT = "/content/";

    private PackageNames() {}

    /** {@code Shooter/Content/A.uasset} gives {@code /Game/A}. */
    public static Optional<String> of(String path) {
        int content = Names.fold(path).indexOf(CONTENT);
        return PackageFile.of(path)
                .filter(file -> content > 0)
                .map(file ->
                        root(path.substring(0, content)) + "/" + file.stem().substring(content + CONTENT.length()));
    }

    /** The root that the Content folder in this folder stands for. The engine and each plugin have their own. */
    public static String root(String folder) {
        int slash = folder.lastIndexOf('/');
        return slash >= 0 ? folder.substring(slash) : folder.equalsIgnoreCase("Engine") ? "/Engine" : "/Game";
    }
}
