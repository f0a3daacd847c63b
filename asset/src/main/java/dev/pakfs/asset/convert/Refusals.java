package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.vfs.io.PakfsException;

/** Words why a package cannot be converted. */
final class Refusals {
    private Refusals() {}

    static PakfsException of(CookedPackage cooked, String why, String remedy) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED, cooked.subject(), "it cannot be converted: " + why, remedy);
    }

    /** Refuses what neither direction can do. */
    static void checkCooked(CookedPackage cooked, boolean hasCells) throws PakfsException {
        if ((cooked.header().flags() & PackageHeader.EDITOR_DATA_FILTERED) == 0) {
            throw of(
                    cooked,
                    "it is an editor's package, and not a cooked one",
                    "Cook it, and use the file in Saved/Cooked");
        } else if (hasCells) {
            throw of(
                    cooked,
                    "it has Verse cells, whose other layout is not known",
                    "Cook it in the layout that you need");
        }
    }
}
