/**
 * The header of one package, in both layouts: {@link dev.pakfs.asset.header.ZenHeader} in IoStore and
 * {@link dev.pakfs.asset.header.LegacyHeader} in paks. {@link dev.pakfs.asset.header.PackageHeader} is what they have in
 * common, and {@link dev.pakfs.asset.header.CookedPackage} adds the bytes of the exports.
 *
 * <p>A header is a lossless value: what the engine wrote is written back byte for byte. It holds tables and no file
 * offsets, which the writers compute, so a header is changed by making one with other tables. Export data refers to
 * names, imports, exports and bulk data by row: append rows, and never reorder them. Nothing here knows a tree.
 */
@NullMarked
package dev.pakfs.asset.header;

import org.jspecify.annotations.NullMarked;
