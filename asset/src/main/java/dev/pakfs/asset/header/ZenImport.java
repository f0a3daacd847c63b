package dev.pakfs.asset.header;

/** A row of a Zen import map. Its target is null where the legacy row named a package. */
public record ZenImport(ObjectRef target) implements PackageHeader.Import {
    static final int BYTES = 8;
}
