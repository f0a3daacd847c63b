/**
 * The read path. A format describes a file as {@link dev.pakfs.vfs.read.Blocks}; the {@link
 * dev.pakfs.vfs.read.Dispatcher} serves reads of them from one cache, and on a miss has a {@code BlockDecoder} fetch,
 * decrypt and decompress them. It uses {@code codec} and {@code vfs.io}.
 */
@NullMarked
package dev.pakfs.vfs.read;

import org.jspecify.annotations.NullMarked;
