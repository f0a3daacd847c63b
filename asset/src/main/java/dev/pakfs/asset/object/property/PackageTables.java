package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.schema.SchemaSource;
import org.jspecify.annotations.Nullable;

/** What an export's bytes point into: the names and objects of its package, and the schemas of its types. */
public interface PackageTables {
    /** A row of the name map, or null if there is no such row. */
    @Nullable
    String name(int index);

    /** The path of an export (above 0) or an import (below 0), or null if the package has no such row. */
    @Nullable
    String path(int packageIndex);

    boolean hasUnversionedProperties();

    SchemaSource schemas();
}
