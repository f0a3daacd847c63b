/**
 * The {@code .pak} format, versions 1 to 15. {@link dev.pakfs.pak.Pak} reads one and {@link dev.pakfs.pak.PakWriter}
 * writes one; each structure has its reading and its writing side by side. It may use {@code vfs}.
 */
@NullMarked
package dev.pakfs.pak;

import org.jspecify.annotations.NullMarked;
