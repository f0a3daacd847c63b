/**
 * Opens what the user names as a {@link dev.pakfs.game.Build}: it finds the containers, orders them as the engine
 * does, and unlocks them. Beside that stands what is done with a whole build: the views that a mount shows, conflicts,
 * extraction, verification and the logs; and the reading of the text files that users hand in. It may use {@code pak},
 * {@code iostore}, {@code asset} and {@code remote}.
 */
@NullMarked
package dev.pakfs.game;

import org.jspecify.annotations.NullMarked;
