package dev.pakfs.asset.object.schema;

import java.util.Optional;

/** Finds the schemas that one package's values need, in the mappings or in the build's packages. */
public interface SchemaSource {
    Optional<Schema> struct(TypeName type);

    Optional<EnumSchema> enumeration(TypeName type);

    /** False if the user gave no mappings, which decides what a failure advises. */
    boolean hasMappings();
}
