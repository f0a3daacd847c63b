package dev.pakfs.asset.object.schema;

/**
 * Names a struct, class or enum.
 *
 * @param name without its package; empty if unknown
 * @param path such as {@code /Script/Engine.Actor}; empty if unknown
 */
public record TypeName(String name, String path) {
    public static final TypeName NONE = named("");

    public static TypeName named(String name) {
        return new TypeName(name, "");
    }

    public static TypeName ofPath(String path) {
        return new TypeName(path.substring(Math.max(path.lastIndexOf('.'), path.lastIndexOf(':')) + 1), path);
    }

    public boolean isKnown() {
        return !name.isEmpty();
    }

    /** Whether it is known to be an export of some package, as a Blueprint class or a user-defined struct is. */
    public boolean isInPackage() {
        return !path.isEmpty() && !path.regionMatches(true, 0, "/Script/", 0, 8);
    }

    /** Empty if unknown. */
    public String packageName() {
        return path.substring(0, Math.max(0, path.indexOf('.')));
    }
}
