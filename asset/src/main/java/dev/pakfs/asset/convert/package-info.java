/**
 * Turns a package from one layout into the other: {@link dev.pakfs.asset.convert.ZenToLegacy} for asset editors and paks,
 * {@link dev.pakfs.asset.convert.LegacyToZen} for IoStore.
 *
 * <p>Only the header changes. The exports' bytes are never parsed, and they refer to names, imports, exports and bulk
 * data by row, so every row keeps its place and new ones go at the end. A Zen header knows its imports only by hash, and
 * {@link dev.pakfs.asset.convert.PackageLookup} is how a conversion asks the rest of the build for their names.
 */
@NullMarked
package dev.pakfs.asset.convert;

import org.jspecify.annotations.NullMarked;
