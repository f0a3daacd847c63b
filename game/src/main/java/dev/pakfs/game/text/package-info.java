/** Text as users write it: the lines of a text file, and patterns for paths. */
@NullMarked
package dev.pakfs.game.text;

import org.jspecify.annotations.NullMarked;
