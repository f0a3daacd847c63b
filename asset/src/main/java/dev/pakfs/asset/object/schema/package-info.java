/**
 * The types of properties, and the schemas of structs, classes and enums: what an unversioned package leaves out. They
 * are read here from {@code .usmap} files; those that packages define come through {@code SchemaSource}.
 */
@NullMarked
package dev.pakfs.asset.object.schema;

import org.jspecify.annotations.NullMarked;
