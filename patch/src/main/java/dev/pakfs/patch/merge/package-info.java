/** Where several mods bring the same file: whether their changes clash, and the one mod that has them all. */
@NullMarked
package dev.pakfs.patch.merge;

import org.jspecify.annotations.NullMarked;
