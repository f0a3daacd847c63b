/**
 * The views of what is in the containers: as stored, decoded to JSON, pictures and sounds, or in the legacy layout. A
 * {@link dev.pakfs.game.content.ViewSettings} opens one. A new view of generated files is a new
 * {@code FileGenerator}.
 */
@NullMarked
package dev.pakfs.game.content;

import org.jspecify.annotations.NullMarked;
