/**
 * An Unreal Engine build as a read-only {@link java.nio.file.FileSystem}, with no FUSE and on any operating system.
 * Start at {@link dev.pakfs.api.Pakfs}.
 *
 * <p>The public classes here are the only ones that pakfs offers to other programs, and later releases keep them. The
 * rest of this package adapts the tree of {@code dev.pakfs.game} to {@code java.nio.file}.
 */
@NullMarked
package dev.pakfs.api;

import org.jspecify.annotations.NullMarked;
