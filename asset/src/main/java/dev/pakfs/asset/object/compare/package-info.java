/** What differs between two versions of a package's or a {@code .locres} file's values, and how to merge two sets of changes. */
@NullMarked
package dev.pakfs.asset.object.compare;

import org.jspecify.annotations.NullMarked;
