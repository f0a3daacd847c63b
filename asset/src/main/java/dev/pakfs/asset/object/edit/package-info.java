/**
 * Edited JSON back to a package. {@link dev.pakfs.asset.object.edit.PackageEdit} reads the JSON against the original,
 * encodes the exports that differ, and appends to the header what they need. The work is done in the legacy layout, to
 * which a Zen package is converted first.
 */
@NullMarked
package dev.pakfs.asset.object.edit;

import org.jspecify.annotations.NullMarked;
