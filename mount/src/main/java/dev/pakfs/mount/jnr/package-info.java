/**
 * The {@code jnr} back end, which goes through libfuse 2, macFUSE, FUSE-T or WinFsp. It keeps the rules of
 * {@link dev.pakfs.mount.fuse}.
 */
@NullMarked
package dev.pakfs.mount.jnr;

import org.jspecify.annotations.NullMarked;
