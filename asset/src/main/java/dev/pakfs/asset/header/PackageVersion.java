package dev.pakfs.asset.header;

/**
 * The versions of a package's serialization.
 *
 * @param file of the legacy summary itself; it counts down, from -6
 * @param ue5 0 in UE4
 */
public record PackageVersion(int file, int ue4, int ue5) {
    static final int OLDEST_FILE = -6;
    static final int FIRST_UE5_FILE = -8;
    static final int NEWEST_FILE = -9;

    private static final int FIRST_UE5_VERSION = 1000;

    public boolean has(ObjectVersion change) {
        return (change.number < FIRST_UE5_VERSION ? ue4 : ue5) >= change.number;
    }

    public boolean isUe5() {
        return file <= FIRST_UE5_FILE;
    }
}
