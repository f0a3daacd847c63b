/** Says what changed between two inventories, and why. It packs nothing: the caller tells it what each change costs. */
@NullMarked
package dev.pakfs.patch.diff;

import org.jspecify.annotations.NullMarked;
