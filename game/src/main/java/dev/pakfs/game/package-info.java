/**
 * Opens what the user names as a {@link dev.pakfs.game.Build}: it finds the containers, orders them as the engine
 * does, and unlocks them. Beside that stands what is done with a whole build: conflicts, extraction, verification and
 * the logs. It may use {@code pak} and {@code iostore}, and is the only module that knows both.
 */
@NullMarked
package dev.pakfs.game;

import org.jspecify.annotations.NullMarked;
