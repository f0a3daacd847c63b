/** Gathers keys from options, files and the environment. No message of this package ever quotes a key. */
@NullMarked
package dev.pakfs.game.keys;

import org.jspecify.annotations.NullMarked;
