/**
 * From what the user names to a merged tree. A {@link dev.pakfs.game.source.SourceSet} lists the sources once. From it
 * a {@link dev.pakfs.game.source.Build} opens the containers and orders them as the engine does, and a
 * {@link dev.pakfs.game.source.StagedOverlay} lays out the shipped files for a client or for publishing.
 */
@NullMarked
package dev.pakfs.game.source;

import org.jspecify.annotations.NullMarked;
