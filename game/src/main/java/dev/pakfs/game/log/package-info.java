/** Writes the fileopen log and the trace of a mount, and reads those and the engine's own logs back. */
@NullMarked
package dev.pakfs.game.log;

import org.jspecify.annotations.NullMarked;
