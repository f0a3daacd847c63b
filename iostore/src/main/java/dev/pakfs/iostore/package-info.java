/**
 * The IoStore format, versions 1 to 10: a {@code .utoc} that says where each chunk lies in the {@code .ucas} files.
 * {@link dev.pakfs.iostore.IoStore} reads a container and {@link dev.pakfs.iostore.IoStoreWriter} writes one; each
 * structure has its reading and its writing side by side. It may use {@code vfs}.
 */
@NullMarked
package dev.pakfs.iostore;

import org.jspecify.annotations.NullMarked;
