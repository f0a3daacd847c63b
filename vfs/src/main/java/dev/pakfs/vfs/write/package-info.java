/**
 * What the writers of all container formats share: their options, their input, and the check of their paths. It uses
 * {@code vfs.io} and {@code vfs.tree}.
 */
@NullMarked
package dev.pakfs.vfs.write;

import org.jspecify.annotations.NullMarked;
