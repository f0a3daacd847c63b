/**
 * Turns the engine's pixel formats into 8-bit RGBA, and that into PNG. It knows nothing of packages. A picture is
 * decoded a strip at a time, so a large one never lies in memory whole.
 */
@NullMarked
package dev.pakfs.asset.pixel;

import org.jspecify.annotations.NullMarked;
