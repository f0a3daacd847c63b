/**
 * Names. A {@link dev.pakfs.vfs.tree.Container} gives a format's entries, a {@link dev.pakfs.vfs.tree.Layer} gives it a
 * priority, and a {@link dev.pakfs.vfs.tree.Tree} merges the layers, with {@code Claims} choosing each path's winner. A
 * {@link dev.pakfs.vfs.tree.View} is what users are shown. It uses {@code vfs.io} and {@code vfs.read}.
 */
@NullMarked
package dev.pakfs.vfs.tree;

import org.jspecify.annotations.NullMarked;
