/**
 * The ground floor: failures, little-endian bytes, {@link dev.pakfs.vfs.io.Content} and the storage that it comes from,
 * outputs that appear whole or not at all, the disk store, and the task pool. It uses no other package of ours.
 */
@NullMarked
package dev.pakfs.vfs.io;

import org.jspecify.annotations.NullMarked;
