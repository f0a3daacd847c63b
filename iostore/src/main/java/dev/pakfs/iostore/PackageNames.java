package dev.pakfs.iostore;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The engine's name for the package that a file belongs to. */
public final class PackageNames {
    private static final Pattern PACKAGE_FILE = Pattern.compile(
            "(?:(.*?)/)??([^/]+)/Content/(.+?)(?:\\.uasset|\\.umap|\\.m\\.ubulk|\\.ubulk|\\.uptnl)",
            Pattern.CASE_INSENSITIVE);

    private PackageNames() {}

    /** {@code Shooter/Content/A.uasset} gives {@code /Game/A}. The engine and each plugin have a root of their own. */
    public static Optional<String> of(String path) {
        Matcher file = PACKAGE_FILE.matcher(path);
        if (!file.matches()) {
            return Optional.empty();
        }
        boolean ownRoot = file.group(1) != null || file.group(2).equalsIgnoreCase("Engine");
        return Optional.of("/" + (ownRoot ? file.group(2) : "Game") + "/" + file.group(3));
    }
}
