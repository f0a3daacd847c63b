package dev.pakfs.asset.header;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The releases of the engine from the first with IoStore on, and how each lays out a cooked package. */
public enum EngineVersion {
    UE4_26(ZenLayout.UE4_26, 0, -7, 0),
    UE4_27(ZenLayout.UE4_26, 0, -7, 0),
    UE5_0(ZenLayout.UE5_0, 1, -8, 1004),
    UE5_1(ZenLayout.UE5_0, 2, -8, 1008),
    UE5_2(ZenLayout.UE5_2, 2, -8, 1009),
    UE5_3(ZenLayout.UE5_3, 3, -8, 1009),
    UE5_4(ZenLayout.UE5_4, 3, -8, 1012),
    UE5_5(ZenLayout.UE5_4, 4, -8, 1013),
    UE5_6(ZenLayout.UE5_6, 5, -9, 1017),
    UE5_7(ZenLayout.UE5_6, 5, -9, 1018),
    UE5_8(ZenLayout.UE5_6, 5, -9, 1018),
    UE6_0(ZenLayout.UE5_6, 5, -9, 1018);

    private static final int LAST_UE4_OBJECT_VERSION = 522;
    private static final Pattern NAME = Pattern.compile("(?i)(?:UE[ _]?)?(\\d)[._](\\d{1,2})(?:\\.\\d+)?");

    private final ZenLayout zenLayout;
    private final int containerHeaderVersion;
    private final int fileVersion;
    private final int ue5Version;

    EngineVersion(ZenLayout zenLayout, int containerHeaderVersion, int fileVersion, int ue5Version) {
        this.zenLayout = zenLayout;
        this.containerHeaderVersion = containerHeaderVersion;
        this.fileVersion = fileVersion;
        this.ue5Version = ue5Version;
    }

    /** From a name such as {@code 5.3}, {@code 5.3.2} or {@code UE5_3}. */
    public static Optional<EngineVersion> named(String name) {
        Matcher parts = NAME.matcher(name.strip());
        String release = parts.matches() ? parts.group(1) + "." + Integer.parseInt(parts.group(2)) : "";
        return where(engine -> engine.toString().equals(release)).stream().findFirst();
    }

    /** The releases that pass a test, oldest first. */
    public static List<EngineVersion> where(Predicate<EngineVersion> test) {
        return Arrays.stream(values()).filter(test).toList();
    }

    /** A run of releases in words, such as {@code UE 5.2 to 5.5}. */
    public static String describe(List<EngineVersion> releases) {
        if (releases.isEmpty()) {
            return "an engine that is older than UE 4.26, or modified";
        }
        EngineVersion last = releases.get(releases.size() - 1);
        String range = last == UE6_0 ? " or later" : (releases.size() == 2 ? " or " : " to ") + last;
        return "UE " + releases.get(0) + (releases.size() == 1 ? "" : range);
    }

    public boolean isAtLeast(EngineVersion other) {
        return compareTo(other) >= 0;
    }

    public ZenLayout zenLayout() {
        return zenLayout;
    }

    public int containerHeaderVersion() {
        return containerHeaderVersion;
    }

    public PackageVersion packageVersion() {
        return new PackageVersion(fileVersion, LAST_UE4_OBJECT_VERSION, ue5Version);
    }

    /** The sizes of the rows in a legacy header with these package flags. */
    public LegacyRowSizes rowSizes(int packageFlags) {
        boolean marksProperties = packageVersion().has(ObjectVersion.SCRIPT_SERIALIZATION_OFFSET)
                && (packageFlags & PackageHeader.UNVERSIONED_PROPERTIES) == 0;
        return new LegacyRowSizes(
                isAtLeast(UE5_0),
                isAtLeast(UE5_8) ? 40 : isAtLeast(UE5_0) ? 32 : 28,
                marksProperties ? 112 : isAtLeast(UE5_1) ? 96 : this == UE5_0 ? 108 : 104);
    }

    /** The version of a legacy header's table of data resources; 0 if there is no such table. */
    public int dataResourceVersion() {
        return isAtLeast(UE5_5) ? 2 : isAtLeast(UE5_2) ? 1 : 0;
    }

    /** Such as {@code 5.3}. */
    @Override
    public String toString() {
        return name().substring("UE".length()).replace('_', '.');
    }
}
