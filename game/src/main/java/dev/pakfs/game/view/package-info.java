/**
 * The views of a build that a mount serves: the {@link dev.pakfs.game.view.AssetView} of what is in the containers, and
 * the {@link dev.pakfs.game.view.BuildView} of the staged files, which attributes a client's reads to packages.
 */
@NullMarked
package dev.pakfs.game.view;

import org.jspecify.annotations.NullMarked;
