/**
 * What exists once for all formats. A {@link dev.pakfs.vfs.Container} turns its index into entries and {@link
 * dev.pakfs.vfs.Blocks}; a {@link dev.pakfs.vfs.Layer} gives it a priority; a {@link dev.pakfs.vfs.Tree} merges the
 * layers; and the {@link dev.pakfs.vfs.Dispatcher} serves reads through one cache. Nothing here knows a container format
 * or FUSE, and it may use only {@code codec}.
 */
@NullMarked
package dev.pakfs.vfs;

import org.jspecify.annotations.NullMarked;
