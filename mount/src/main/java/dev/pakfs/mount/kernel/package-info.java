/**
 * The {@code kernel} back end, which speaks Linux's FUSE protocol itself. It keeps the rules of {@link dev.pakfs.mount.fuse}.
 */
@NullMarked
package dev.pakfs.mount.kernel;

import org.jspecify.annotations.NullMarked;
