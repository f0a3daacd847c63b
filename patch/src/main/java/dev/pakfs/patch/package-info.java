/** Writes containers, and says what changed between two builds. It may use {@code game}. */
@NullMarked
package dev.pakfs.patch;

import org.jspecify.annotations.NullMarked;
