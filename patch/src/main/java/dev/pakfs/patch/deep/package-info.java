/** {@code diff --deep}: looks inside the files that a diff found changed, with {@code dev.pakfs.game.compare}. */
@NullMarked
package dev.pakfs.patch.deep;

import org.jspecify.annotations.NullMarked;
