/** Writes the files of any view into a folder. */
@NullMarked
package dev.pakfs.game.extract;

import org.jspecify.annotations.NullMarked;
