/**
 * What differs inside two versions of a package or file: values, lines of text and pictures. {@link
 * dev.pakfs.game.compare.PackageComparer} and {@link dev.pakfs.game.compare.FileComparer} each give a {@link
 * dev.pakfs.game.compare.ContentDiff}. They know nothing of patches, so any two builds or mods can be compared.
 */
@NullMarked
package dev.pakfs.game.compare;

import org.jspecify.annotations.NullMarked;
