/**
 * What exists once for all formats. A {@link dev.pakfs.vfs.Container} turns its index into entries and {@link
 * dev.pakfs.vfs.Blocks}, within each {@link dev.pakfs.vfs.Limit}; a {@link dev.pakfs.vfs.Layer} gives it a priority; a
 * {@link dev.pakfs.vfs.Tree} merges the layers; and the {@link dev.pakfs.vfs.Dispatcher} serves reads through one cache.
 * Beside that lie the host's files: those that are read, those that are written whole or not at all, and the {@link
 * dev.pakfs.vfs.DiskStore}. Nothing here knows a container format or FUSE, and it may use only {@code codec}.
 */
@NullMarked
package dev.pakfs.vfs;

import org.jspecify.annotations.NullMarked;
