/**
 * Bytes to values and back: tagged and unversioned property lists, every property class, text and the native structs.
 * Each {@code ValueSerializer} has its reading and its writing side by side. It sees a package only as {@code
 * PackageTables} when it reads, and as {@code TableEditor} when it writes.
 */
@NullMarked
package dev.pakfs.asset.object.property;

import org.jspecify.annotations.NullMarked;
