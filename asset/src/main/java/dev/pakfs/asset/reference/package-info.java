/**
 * Soft references: packages that another names without importing, such as a map's streamed levels. No one place in a
 * build lists them all, so {@link dev.pakfs.asset.reference.SoftReferences} gathers them from several, and says which.
 */
@NullMarked
package dev.pakfs.asset.reference;

import org.jspecify.annotations.NullMarked;
